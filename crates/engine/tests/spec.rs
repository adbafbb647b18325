//! Player specs.

use std::time::Duration;

use connect4_engine::spec::{BuildError, PlayerKind, PlayerSpec};
use connect4_engine::{Budget, Game, Rules};

fn spec(text: &str) -> PlayerSpec {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn spellings_of_one_player_agree() {
    for spellings in [
        &["not-so-greedy:0.5", "not_so_greedy_player:difficulty=0.5", "Me=Not-So-Greedy: 0.5"][..],
        &["mcts:0.1", "mcts:100ms", "mcts:time=0.1s", "mcts_player:time=0.1"],
        &["net:100ms", "net:time=0.1", "NET:0.1"],
        &["minimax:6,randomness=0.25", "minimax:randomness=0.25,depth=6"],
        &["kaggle:a,b/agent.py", "a,b/agent.py", "x=a,b/agent.py"],
        &["kaggle:agent.py,function=act", "agent.py,function=act"],
        &[r"matlab:C:\bots\my_player.m,difficulty=2", r"C:\bots\my_player.m,2"],
    ] {
        for text in spellings {
            assert_eq!(spec(text).kind(), spec(spellings[0]).kind(), "{text}");
            assert_eq!(spec(&spec(text).to_string()), spec(text));
        }
    }
    let tenth = Some(Duration::from_millis(100));
    assert!(matches!(spec("mcts:0.1").kind(), PlayerKind::Mcts { time, .. } if *time == tenth));
}

#[test]
fn a_label_stands_only_before_the_first_colon() {
    assert_eq!(spec("new=mcts:sims=5").name(), "new");
    assert_eq!(spec("mcts:sims=5").name(), "mcts:sims=5");
    let bot = spec("exec:python3 bot.py --depth=3,x");
    assert!(
        matches!(bot.kind(), PlayerKind::Exec { command, .. } if command == "python3 bot.py --depth=3,x")
    );
}

#[test]
fn slips_get_advice() {
    for (text, advice) in [
        ("gredy", "did you mean \"greedy\"?"),
        ("stockfish", "choose from human, assisted"),
        ("minimax:dept=3", "did you mean \"depth\"?"),
        ("agent.py,fnuction=f", "did you mean \"function\"?"),
        ("mcts:10000", "sims=10000"),
        ("minimax:time=1000", "1000ms"),
        ("minimax=8", "as in minimax:8"),
        ("minimax:0", "depth must be a number from 1 to"),
        ("minimax:3,depth=4", "set twice"),
        ("not-so-greedy:nan", "from 0 to 1"),
        ("mcts:-1", "like 200ms"),
        ("mcts:inf", "like 200ms"),
        ("mcts:sims=0", "from 1"),
        ("mcts:proofs=maybe", "on or off"),
        ("net:20000", "nodes=20000"),
        ("net:nodes=0", "from 1"),
        ("net:solver=maybe", "on or off"),
        ("level:9", "from 1 to 8"),
        ("level", "as in level:3"),
        ("random:3", "takes no options"),
        ("exec:", "needs a command"),
        ("=random", "label"),
    ] {
        let message = text.parse::<PlayerSpec>().unwrap_err().to_string();
        assert!(message.contains(advice), "{text} gave {message}");
    }
}

#[test]
fn a_default_difficulty_fills_only_what_is_unset() {
    for (text, expected) in [
        ("mcts", "mcts:0.25"),
        ("a=mcts:proofs=off", "a=mcts:proofs=off,time=0.25"),
        ("not-so-greedy", "not-so-greedy:0.25"),
        ("bot.m", "bot.m,difficulty=0.25"),
        ("mcts:2", "mcts:2"),
        ("mcts:sims=9", "mcts:sims=9"),
        ("minimax", "minimax"),
    ] {
        let completed = spec(text).with_default_difficulty(0.25).unwrap();
        assert_eq!(completed.to_string(), expected);
        assert_eq!(
            (completed.kind(), completed.name()),
            (spec(expected).kind(), spec(text).name())
        );
    }
    assert!(spec("not-so-greedy").with_default_difficulty(2.0).is_err());
}

#[test]
fn options_reach_the_player() {
    let decide = |text| {
        spec(text).build(Rules::STANDARD).unwrap().choose(&Game::default(), &Budget::new()).unwrap()
    };
    assert_eq!(decide("minimax:3").depth(), Some(3));
    assert_eq!(decide("mcts:sims=123").nodes(), Some(123));
    assert_eq!(decide("not-so-greedy:1"), decide("greedy"));
}

#[test]
fn the_engine_builds_only_its_own_players() {
    let failure = |text, rules| spec(text).build(rules).err();
    assert!(matches!(failure("human", Rules::STANDARD), Some(BuildError::Person)));
    assert!(matches!(failure("agent.py", Rules::STANDARD), Some(BuildError::Outside)));
    assert!(matches!(
        failure("perfect", Rules::new(20, 20, 4).unwrap()),
        Some(BuildError::Solver(_))
    ));
}

#[test]
fn only_the_colon_of_a_bare_kind_is_dropped() {
    assert_eq!(spec("mcts:").to_string(), "mcts");
    assert_eq!(spec("a.py,function=:").to_string(), "a.py,function=:");
}
