//! `marks.csv`.

use connect4_arena::inner::as_cell;

use crate::Marks;

const COLUMNS: &str = "student,id,status,kept_outcome,elo,elo_error,forfeits,mark,perfect,\
    ladder_score,class_elo,rank,late,pseudonym,bot,feedback,notes,review,course,group,agrees,\
    reference_mark,cases";

/// Each member of a group has a row. `pages` has the place of each submission's feedback.
pub fn marks_csv(marks: &Marks, pages: &[String], has_pseudonyms: bool) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS.split(',')).expect("memory takes any write");
    for (place, (student, page)) in marks.students.iter().zip(pages).enumerate() {
        let figure = |value: Option<f64>, digits: usize| {
            value.map(|own| format!("{own:.digits$}")).unwrap_or_default()
        };
        let (assessment, is_group) = (&student.assessment, !student.members.is_empty());
        let grade = assessment.grade.as_ref();
        let notes = student.trouble().into_iter().chain(student.notes());
        let shared = [
            student.status().to_string(),
            figure(grade.map(|own| own.kept_outcome), 4),
            figure(student.elo.map(|own| own.elo), 1),
            figure(student.elo.and_then(|own| own.error), 1),
            student.forfeits().to_string(),
            figure(student.mark, 1),
            figure(grade.map(|own| own.perfect), 4),
            figure(grade.map(|_| student.ladder_tally.score()), 4),
            figure(student.class_elo.map(|own| own.elo), 1),
            figure(marks.rank(place).map(|rank| rank as f64), 0),
            u8::from(student.is_late).to_string(),
            if has_pseudonyms { student.pseudonym.clone() } else { String::new() },
            as_cell(assessment.bot.as_deref().unwrap_or_default()),
            page.clone(),
            as_cell(&Vec::from_iter(notes).join(" | ")),
            as_cell(&student.review().join(" | ")),
            assessment
                .bot
                .as_ref()
                .map(|_| assessment.course().name)
                .unwrap_or_default()
                .to_owned(),
            as_cell(if is_group { &student.name } else { "" }),
            figure(student.agreement.as_ref().map(|own| own.share()), 4),
            figure(marks.reference.as_ref().map(|own| own.mark), 1),
            figure(assessment.transcripts.as_ref().map(|own| own.share()), 4),
        ];
        let members = student.members.iter().map(|own| [&own.name, &own.id]);
        for person in members.chain((!is_group).then_some([&student.name, &student.id])) {
            let person = person.map(|own| as_cell(own));
            writer.write_record(person.iter().chain(&shared)).expect("the rows are equally long");
        }
    }
    writer.into_inner().expect("memory takes any write")
}
