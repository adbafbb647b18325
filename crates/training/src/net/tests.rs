use super::*;

fn brief(_round: u64) -> Plan {
    Plan { steps: 2, games: 12, nodes: 20, rate: 0.05, duels: 4 }
}

#[test]
fn a_run_follows_from_its_seed_whatever_its_threads_and_stops() {
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let train = |seed, rounds, threads, folder: usize| {
        run(seed, rounds, threads, folders[folder].path(), brief, &|_| ())
    };
    let whole = train(1, 2, 1, 0).unwrap();
    assert!(train(1, 1, 2, 1).unwrap() != whole);
    assert!(train(1, 2, 2, 1).unwrap() == whole);
    assert!(train(2, 2, 2, 2).unwrap() != whole);
    let log =
        |folder: usize| fs::read_to_string(folders[folder].path().join("rounds.tsv")).unwrap();
    assert_eq!((log(0).lines().count(), log(0)), (3, log(1)));

    assert!(train(2, 3, 1, 0).unwrap_err().to_string().ends_with("the seed 1, not 2"));
    let checkpoint = folders[0].path().join("checkpoint");
    fs::write(&checkpoint, &fs::read(&checkpoint).unwrap()[..1000]).unwrap();
    assert!(train(1, 3, 1, 0).unwrap_err().to_string().contains("is damaged"));
}

#[test]
fn a_short_run_beats_the_weights_that_it_started_from() {
    let mut state = Checkpoint::new(1);
    let (before, plan) = (state.weights(), Plan { games: 100, rate: 0.002, ..brief(0) });
    for seed in 0..12 {
        step(&mut state, plan, seed, &mut Loss::default());
    }
    let (gain, error) = gain([&state.weights(), &before], 30, 1);
    assert!(gain > error, "{gain} ± {error}");
}
