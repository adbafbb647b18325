//! Why a student's mark is what it is, in sentences that are each made from that student's results.

use connect4_coach::counted;

use crate::bot::FaultKind;
use crate::courses::Marking;
use crate::grade::Graded;
use crate::review::seconds;
use crate::{Marked, Status};

pub fn of(student: &Marked) -> Vec<String> {
    let assessment = &student.assessment;
    let uses = |figure| student.formula.as_ref().is_some_and(|own| own.uses(figure));
    let mut reasons = Vec::from_iter(without_play(student.status()).map(String::from));
    if let Some(own) = &assessment.transcripts {
        let (matched, all) = (own.matched(), counted(own.cases.len(), "case"));
        reasons.push(format!(
            "Its output is right in {matched} of {all}. White space does not count."
        ));
    }
    if let Some(own) = student.agreement.as_ref().filter(|_| uses("agrees")) {
        let (same, all) = (own.compared - own.differences.len(), counted(own.compared, "position"));
        reasons.push(format!(
            "It chose the same column as your teacher’s solution in {same} of {all}."
        ));
    }
    if let Some(grade) = &assessment.grade {
        if grade.is_retired {
            reasons.push(retirement(student, grade));
        } else {
            let by_rating = uses("elo") || uses("class_elo");
            reasons.extend((uses("kept_outcome") || uses("perfect")).then(|| positions(grade)));
            reasons.extend((uses("ladder_score") || by_rating).then(|| games(student)));
            let forfeits = || format!("Its forfeits come from {}.", student.forfeits_in_words());
            reasons.extend((student.forfeits() > 0).then(forfeits));
        }
        let is_alike =
            assessment.course().marking == Marking::Agreement && student.agreement.is_none();
        reasons.extend(is_alike.then(|| "The right solutions to this assignment all play alike, and are not strong, so lost games alone show no fault.".to_owned()));
        reasons.extend(slowness(student));
        let only = |column| {
            format!(
                "Whenever it gave a legal move in those positions, that was column {column}, counted from 1."
            )
        };
        reasons.extend(grade.only_column().map(only));
        if assessment.own_skipped().any(|own| own.matters) {
            reasons.push("A statement that the bot depends on was skipped, so it may have played worse here than it does for you.".to_owned());
        }
    }
    if assessment
        .cause
        .as_ref()
        .is_some_and(|own| student.mark.is_some() && own.contains("No module named"))
    {
        reasons.push("A module that it imports was neither handed in nor installed on the machine that marked it.".to_owned());
    }
    reasons.extend(
        (uses("late") && student.is_late)
            .then(|| "The work was late, which the formula counts.".to_owned()),
    );
    reasons
}

fn without_play(status: Status) -> Option<&'static str> {
    Some(match status {
        Status::Ok => return None,
        Status::NoBot => "The mark is 0 because nothing was found that could be asked for a move.",
        Status::BuildFailed => {
            "The mark is 0 because the work did not compile here, so it was never run."
        }
        Status::StartFailed => "The mark is 0 because the bot failed here before it gave any move.",
        Status::Unmarked => {
            "There is no mark yet, through no fault of yours. Your teacher has been told why."
        }
    })
}

fn retirement(student: &Marked, grade: &Graded) -> String {
    let asked = grade.replies.iter().filter(|own| own.answer.is_some()).count();
    let (asked, forfeits) = (counted(asked, "position"), student.forfeits_in_words());
    let how = match grade.has_moved() {
        true => format!("It had {forfeits} in {asked}, the last timeouts all in a row"),
        false => format!("It was asked in {asked} and gave no legal move in time, with {forfeits}"),
    };
    format!(
        "{how}. So it was retired, and any positions that were left and all its games count as forfeits."
    )
}

fn positions(grade: &Graded) -> String {
    let all = grade.positions as usize;
    let kept = (grade.kept_outcome * all as f64).round() as usize;
    let mut text = format!("In {kept} of {} it kept the best outcome.", counted(all, "position"));
    if let wrong @ 1.. = (all - kept).saturating_sub(grade.forfeits as usize) {
        text += &format!(" In {wrong} its move gave away a win or a draw.");
    }
    if grade.forfeits > 0 {
        text += &format!(" In {} it forfeited.", grade.forfeits);
    }
    text
}

fn games(student: &Marked) -> String {
    let tally = student.ladder_tally;
    let all = counted(tally.wins + tally.draws + tally.losses, "game");
    let (wins, draws, beaten) = (tally.wins, tally.draws, tally.losses - tally.forfeits);
    match tally.forfeits {
        0 => format!("Of {all} against the ladder, it won {wins}, drew {draws} and lost {beaten}."),
        forfeits => format!(
            "Of {all} against the ladder, it won {wins}, drew {draws}, lost {beaten} on the board and forfeited {forfeits}."
        ),
    }
}

fn slowness(student: &Marked) -> Option<String> {
    let run =
        student.assessment.run.as_ref().filter(|_| student.failures(FaultKind::Timeout) > 0)?;
    let limit = format!(
        "A move may take {}, and each timeout was tried again with nothing else running.",
        seconds(run.move_time)
    );
    Some(match (student.pace.silent_for, student.pace.needed) {
        (Some(time), _) => {
            format!("{limit} Once it was given {}, and still did not answer.", seconds(time))
        }
        (_, Some(time)) => format!("{limit} Its slowest answer took {}.", seconds(time)),
        _ => limit,
    })
}
