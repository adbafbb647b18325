//! The solver's slow tests, and its scores against outside data.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use xshell::{Shell, cmd};

use super::Context;
use crate::bench::Set;

pub fn check(context: &Context) -> Result<()> {
    let &Context { shell, ref data } = context;
    cmd!(shell, "cargo test --locked --lib -- --ignored every_position").run()?;
    let Some(data) = data else {
        println!("No --data folder: the solver's outside test sets are not checked.");
        return Ok(());
    };
    let binary = context.binary()?;
    let check = |set: &Set, step: usize, cpu, flags: &[&str]| {
        check_scores(shell, &binary, set, step, cpu, flags)
    };
    let pons = |name: &str| Set::read(&data.join("pons").join(format!("Test_{name}")));
    for name in ["L3_R1", "L2_R1", "L2_R2", "L1_R1"] {
        let set = pons(name)?;
        for cpu in ["portable", "avx2", "avx512"] {
            check(&set, 1, Some(cpu), &["--no-book"])?;
        }
        check(&set, 1, None, &["--no-book", "--memory=4KB"])?;
    }
    for name in ["L1_R2", "L1_R3"] {
        let set = pons(name)?;
        check(&set, 5, None, &[])?;
        check(&set, 50, Some("portable"), &["--no-book", "--memory=1MB"])?;
    }
    let eight_ply = Set::read(&data.join("eight-ply.txt"))?;
    check(&eight_ply, 1, None, &[])?;
    check(&eight_ply, 500, None, &["--no-book"])?;
    cmd!(shell, "{binary} book verify --positions 100 --seed 1").run()?;
    Ok(())
}

/// Solves every `step`th position of `set`, on the instruction set `cpu` or else on the fastest.
fn check_scores(
    shell: &Shell,
    binary: &Path,
    set: &Set,
    step: usize,
    cpu: Option<&str>,
    flags: &[&str],
) -> Result<()> {
    if let Some(cpu) = cpu.filter(|cpu| !processor_has(cpu)) {
        println!("{}: SKIPPED on {cpu}, which this processor lacks", set.name);
        return Ok(());
    }
    let positions = || set.positions.iter().step_by(step);
    let input: String = positions().map(|(moves, _)| format!("{moves}\n")).collect();
    let solve = cmd!(shell, "{binary} solve {flags...}").env("CONNECT4_CPU", cpu.unwrap_or("best"));
    let output = solve.stdin(input).output()?;
    let [answers, notes] = [&output.stdout, &output.stderr].map(|own| String::from_utf8_lossy(own));
    let ran = code_that_ran(&notes, cpu)?;
    let mut answers = answers.lines();
    for (moves, score) in positions() {
        let answer = answers.next().unwrap_or("nothing");
        ensure!(
            answer == format!("{moves} {score}"),
            "{}: {moves} scores {score}, but the solver printed {answer}",
            set.name
        );
    }
    println!("{}: {} scores are right on {ran} {}", set.name, positions().count(), flags.join(" "));
    Ok(())
}

/// The instruction set that the program says it used, which must be the `wanted` one.
fn code_that_ran<'a>(notes: &'a str, wanted: Option<&str>) -> Result<&'a str> {
    let ran = notes.split_once("the solver runs its ").and_then(|(_, rest)| rest.split(' ').next());
    let ran = ran.with_context(|| format!("the solver did not say which code ran:\n{notes}"))?;
    ensure!(wanted.is_none_or(|wanted| wanted == ran), "the solver fell back to its {ran} code");
    Ok(ran)
}

/// Asked here and not of the solver, so that a solver which overlooks a set fails.
fn processor_has(cpu: &str) -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;
        if cpu == "avx2" {
            return has!("avx2") && has!("bmi2");
        }
        if cpu == "avx512" {
            return has!("avx512bw") && has!("avx512vl") && has!("avx512vpopcntdq");
        }
    }
    cpu == "portable"
}

#[cfg(test)]
mod tests {
    use super::code_that_ran;

    #[test]
    fn a_fallback_or_silence_fails() {
        let note = "note: the solver runs its avx2 code\n";
        assert_eq!(code_that_ran(note, Some("avx2")).unwrap(), "avx2");
        assert_eq!(code_that_ran(note, None).unwrap(), "avx2");
        assert!(code_that_ran(note, Some("avx512")).is_err());
        assert!(code_that_ran("", Some("avx2")).is_err());
    }
}
