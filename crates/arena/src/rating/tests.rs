use super::*;

fn duel(first: usize, second: usize, points: f64) -> Duel {
    Duel { first, second, points }
}

/// The lead and its error, from counts of losses, draws and wins, or from a pentanomial.
fn lead(counts: &[u64]) -> (f64, f64) {
    let sample = |(half_points, &count): (usize, &u64)| {
        let halves = match counts.len() {
            3 => vec![half_points],
            _ => vec![half_points / 2, half_points.div_ceil(2)],
        };
        Sample { duels: halves.iter().map(|&half| duel(0, 1, half as f64 / 2.0)).collect(), count }
    };
    let fit = Fit::new(2, &counts.iter().enumerate().map(sample).collect::<Vec<_>>());
    (fit.elo[0] - fit.elo[1], fit.error[0] + fit.error[1])
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.01, "{found} is not {expected}");
}

/// The figures are those of fastchess's tests.
#[test]
fn published_vectors() {
    for (counts, elo, error, los) in [
        (&[96, 111, 136][..], 40.70, 30.43, Some(0.9960)),
        (&[34, 54, 63, 64, 75], 55.58, 27.65, None),
        (&[332, 433, 498, 333, 334], -8.64, 10.33, Some(0.0505)),
    ] {
        let found = lead(counts);
        assert_close(found.0, elo);
        assert_close(found.1, error);
        los.inspect(|&los| assert_close(superiority(found.0, found.1), los));
    }
    let hypotheses = Hypotheses::new(0.5, 2.5).unwrap();
    assert_close(hypotheses.llr(&[21184, 40708, 21404]), -1.57);
    assert_close(hypotheses.llr(&[223, 9863, 21279, 10037, 246]), -3.07);
}

#[test]
fn sweeps_and_strangers_stay_finite() {
    let won = |first, second, count| Sample { duels: vec![duel(first, second, 1.0)], count };
    let fit = Fit::new(6, &[won(0, 1, 1_000_000), won(2, 1, 5), won(3, 4, 2), won(4, 3, 1)]);
    assert!(fit.elo.iter().chain(&fit.error).all(|value| value.is_finite()));
    assert_eq!((fit.sweeps, fit.group), (vec![(0, 1), (2, 1)], vec![0, 0, 0, 3, 3, 5]));
    assert_close(fit.elo[3] - fit.elo[4], 400.0 * 2f64.log10());
    assert!(lead(&[0, 0, 3, 0, 0]).1 > 100.0);
}

/// Each opening favours one seat, so the games of a pair are far from independent.
#[test]
fn intervals_cover_the_truth() {
    let mut rng = fastrand::Rng::with_seed(1);
    let cases =
        [(&[35.0, -35.0][..], 100), (&[90.0, -90.0], 25), (&[150.0, 20.0, -50.0, -120.0], 50)];
    for (truth, pairs) in cases {
        let (mut covered, trials) = (0, 1000);
        for _ in 0..trials {
            let mut samples = Vec::new();
            for (a, b) in (0..truth.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let expected = logistic((truth[a] - truth[b]) / ELO_PER_LOGIT);
                for _ in 0..pairs {
                    let bias = rng.f64() * expected.min(1.0 - expected);
                    let duels = [expected + bias, expected - bias].map(|score| {
                        let draws = 0.4 * score.min(1.0 - score);
                        let luck = rng.f64() - (score - draws / 2.0);
                        duel(a, b, if luck < 0.0 { 1.0 } else { f64::from(luck < draws) / 2.0 })
                    });
                    samples.push(Sample { duels: duels.into(), count: 1 });
                }
            }
            let fit = Fit::new(truth.len(), &samples);
            covered += usize::from((fit.elo[0] - truth[0]).abs() <= fit.error[0]);
        }
        println!("{truth:?}, {pairs} pairs a pairing: {covered} of {trials} covered");
        assert!((930..=970).contains(&covered));
    }
}

#[test]
fn the_sequential_test_errs_about_one_time_in_twenty() {
    let mut rng = fastrand::Rng::with_seed(2);
    let hypotheses = Hypotheses::new(0.0, 100.0).unwrap();
    let false_alarms = (0..400).filter(|_| {
        let mut pairs = [0; 5];
        loop {
            pairs[2 * (usize::from(rng.bool()) + usize::from(rng.bool()))] += 1;
            let llr = hypotheses.llr(&pairs);
            if llr.abs() >= Hypotheses::BOUND {
                return llr > 0.0;
            }
        }
    });
    assert!((6..=30).contains(&false_alarms.count()));
}

#[test]
fn anchors_hold_and_place_the_others() {
    let played = |first, second, points, count| Sample {
        duels: vec![Duel { first, second, points }],
        count,
    };
    // Three wins in four are a lead of 400 log10(3) = 190.85.
    let samples = [played(1, 0, 1.0, 300), played(1, 0, 0.0, 100)];
    let (free, held) = (Fit::new(2, &samples), Fit::anchored(2, &samples, &[(0, 1500.0)].into()));
    assert!((held.elo[0] - 1500.0).abs() < 1e-9 && (held.elo[1] - 1690.85).abs() < 0.01);
    assert!(held.error[0] == 0.0 && (held.error[1] - 2.0 * free.error[1]).abs() < 1e-6);

    // A player who meets a ladder gains with every point, from the first to the last.
    let ladder = [(0, 0.0), (1, 400.0), (2, 800.0)].into();
    let elo_with = |wins: u64| {
        let of_rung = |rung: usize| {
            let won = wins.saturating_sub(10 * rung as u64).min(10);
            [played(3, rung, 1.0, won), played(3, rung, 0.0, 10 - won)]
        };
        Fit::anchored(4, &Vec::from_iter((0..3).flat_map(of_rung)), &ladder).elo[3]
    };
    let ratings: Vec<_> = (0..=30).map(elo_with).collect();
    assert!(ratings.is_sorted_by(|a, b| a < b), "{ratings:?}");
    assert!((ratings[15] - 400.0).abs() < 1e-6);
}
