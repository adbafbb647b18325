import { Game, Player, Solver } from "connect4-rs";

async function use() {
  const game = await Game.create("44553");
  game.play(2);
  const large = await Solver.createInWorker({ columns: 10, rows: 10 });
  return [
    (await Solver.create()).score(game),
    await (await Player.createInWorker("level:8")).choose("121212"),
    await large.score("start", { signal: AbortSignal.timeout(100) }).catch(({ name }) => name),
    await large.bestColumns([0, 1, 0, 1, 0, 1]),
  ].join(" ");
}

use()
  .catch((error) => `${error.code}: ${error.message}`)
  .then((text) => {
    document.body.append(Object.assign(document.createElement("output"), { textContent: text }));
  });
