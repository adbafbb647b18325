// Chooses the players, the board, the clock, the swap and the length of the match.

/** @import { App } from "../app.js" */
import { LEVEL_NAMES } from "../words.js";
import { byId, html } from "./dom.js";
import { FormDialog } from "./form.js";
import { addBoardFields, rulesIn, setSize } from "./rule-fields.js";

const MAX_SEATS = 4;

/** @type {Record<string, string[][]>} */
const BUILT_IN = {
  People: [
    ["human", "Person"],
    ["assisted", "Person, assisted"],
  ],
  Levels: LEVEL_NAMES.map((name, index) => [`level:${index + 1}`, `Level ${index + 1}: ${name}`]),
  Engines: [
    ["random", "Random"],
    ["greedy", "Greedy"],
    ["not-so-greedy", "Not so greedy"],
    ["minimax", "Minimax"],
    ["mcts", "Monte Carlo"],
    ["net", "Neural net"],
    ["perfect", "Solver"],
  ],
};

/** @type {(id: string) => boolean} */
const isPerson = (id) => BUILT_IN.People.some(([person]) => person === id);

export class SetupDialog extends FormDialog {
  /** @param {App} app */
  constructor(app) {
    super("setup");
    this.app = app;
    addBoardFields(this);
    this.select("seats").addEventListener("change", () =>
      this.#showSeats(this.select("starter").value),
    );
    this.onSubmit(() => this.#start());
  }

  /** @param {Setup} setup */
  open({ rules, players, starter, bestOf, clock, swap }) {
    const listed = new Set(Object.values(BUILT_IN).flatMap((group) => group.map(([id]) => id)));
    const others = [...this.app.settings.offered, ...players].filter(({ id }) => !listed.has(id));
    const groups = Object.entries({
      ...BUILT_IN,
      Yours: [...new Map(others.map(({ id, name }) => [id, name ?? id]))],
    }).filter(([, choices]) => choices.length > 0);
    const rows = Array.from({ length: MAX_SEATS }, (_, index) =>
      this.#playerRow(index, players[index] ?? { id: "level:3", name: null }, groups),
    );
    byId("setup-players").replaceChildren(...rows);
    this.select("seats").value = String(rules.seats);
    this.input("bestOf").valueAsNumber = bestOf ?? 1;
    this.input("clock").value = clock ?? "";
    this.input("swap").value = String(swap ?? "");
    setSize(this, rules);
    this.#showSeats(String(starter));
    this.show();
  }

  /** @type {(index: number, player: PlayerChoice, groups: [string, string[][]][]) => HTMLElement} */
  #playerRow(index, player, groups) {
    /** @type {(choice: string[]) => HTMLOptionElement} */
    const option = ([id, name]) => new Option(name, id, id === player.id, id === player.id);
    const options = groups.map(([label, all]) => html("optgroup", { label }, ...all.map(option)));
    const menu = html("select", { name: `player${index}` }, ...options);
    const name = html("input", {
      name: `name${index}`,
      value: player.name ?? "",
      maxlength: 40,
      placeholder: "Optional",
      autocomplete: "off",
      "aria-label": `Name ${index + 1}`,
    });
    let wasPerson = isPerson(player.id);
    // A name stays with a person, but must not pass to another program.
    menu.addEventListener("change", () => {
      const isStillPerson = isPerson(this.select(`player${index}`).value);
      if (player.name && !(wasPerson && isStillPerson)) {
        const field = this.input(`name${index}`);
        if (field.value === player.name) field.value = "";
      }
      wasPerson = isStillPerson;
    });
    const labels = [
      html("label", {}, `Player ${index + 1}`, menu),
      html("label", {}, "Name", name),
    ];
    return html("div", { class: "fields halves" }, ...labels);
  }

  /** @param {string} starter The choice to keep, if there still is such a player. */
  #showSeats(starter) {
    const seats = Number(this.select("seats").value);
    for (const [seat, row] of [...byId("setup-players").children].entries())
      row.toggleAttribute("hidden", seat >= seats);
    const starters = Array.from({ length: seats }, (_, seat) => [`Player ${seat + 1}`, `${seat}`]);
    this.select("starter").replaceChildren(
      ...[...starters, ["By chance", "chance"]].map(
        ([text, value]) => new Option(text, value, false, value === starter),
      ),
    );
  }

  async #start() {
    const seats = Number(this.select("seats").value);
    const { clock, swap, ...size } = rulesIn(this);
    const { value: starter } = this.select("starter");
    const setup = {
      rules: { ...size, seats },
      players: Array.from({ length: seats }, (_, index) => ({
        id: this.select(`player${index}`).value,
        name: this.input(`name${index}`).value,
      })),
      starter: starter === "chance" ? this.app.seed() % seats : Number(starter),
      bestOf: this.input("bestOf").valueAsNumber,
      clock,
      swap,
    };
    await this.app.attempt(() => this.app.start({ setup }));
    return true;
  }
}
