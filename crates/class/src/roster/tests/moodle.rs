use std::io::{Cursor, read_to_string};

use super::*;

const TWO: [&str; 2] =
    ["Ada Example_1_assignsubmission_file/a.py", "Bo Example_2_assignsubmission_file_a.py"];
/// Each group has the number of a participant of the other.
const TEAMS: [&str; 2] =
    ["Team A_3_assignsubmission_file/a.py", "R amp; D_1_assignsubmission_file/a.py"];

/// The first line is the heading, and the others are rows without their ids.
fn worksheet(label: &str, text: &str) -> String {
    let mut lines = text.lines().map(str::trim);
    let heading = lines.next().unwrap().to_owned();
    lines.zip(1..).fold(heading, |all, (row, id)| format!("{all}\n{label}{id},{row}"))
}

#[test]
fn a_groups_mark_goes_to_its_members_in_any_language() {
    for (label, heading, grade) in [
        ("Participant ", "Identifier,Full name,Status,Group,Marker,Grade,Maximum grade", "Grade"),
        ("Teilnehmer/in", "ID,Name,Status,Gruppe,Bewerter,Bewertung,Bestwertung", "Bewertung"),
        ("Osallistuja", "Tunniste,Nimi,Tila,Ryhmä,Arvioija,Arvosana,Enintään", "Arvosana"),
    ] {
        let rows =
            "Ada,In,Team A,Tutor,,100\nBo,In,Team A,,,100\nCy,In,R & D,,,100\nDi,Out,C,,,100";
        let course =
            Course::of(&TEAMS).with_gradebook(&worksheet(label, &format!("{heading}\n{rows}")));
        assert_eq!(course.column(grade), "20.00|20.00|10.00|");
        let students = course.students();
        assert_eq!((&*students[0].name, member_ids(&students[1])), ("R & D", vec!["1", "2"]));
    }
}

#[test]
fn a_groups_number_is_never_a_participants() {
    let ungrouped = "Identifier,Full name,Grade,Maximum grade\nAda,,10\nBo,,10\nCy,,10";
    let course = Course::of(&TEAMS).with_gradebook(&worksheet("Participant ", ungrouped));
    course.refuses("is the number of");
    Course::of(&TEAMS).with_gradebook("Identifier,Grade\nP 1,0\nP 3,0").refuses("is the number of");
    let canvas = "Student,ID,Bots (7)\nPoints Possible,,10\nAda,1,\nCy,3,";
    Course::of(&TEAMS).with_gradebook(canvas).refuses("none of these");
    assert!(Course::of(&TEAMS).students().iter().all(|own| own.members.is_empty()));
}

#[test]
fn groups_of_one_name_get_no_mark() {
    let book = "Identifier,Full name,Status,Group,Grade,Maximum grade
        Ada,Submitted for grading,Team A,,100
        Bo,Submitted for grading,Team A,,100
        Cy,Submitted for grading,R & D,,100
        Di,No submission,R & D,,100
        Eli,Submitted for grading,Default group,,100";
    let more = ["Team A_9_assignsubmission_file/a.py", "Default group_assignsubmission_file/a.py"];
    let course =
        Course::of(&[TEAMS, more].concat()).with_gradebook(&worksheet("Participant ", book));
    assert_eq!(course.column("Grade"), "||20.00||10.00");
    assert!(course.students().iter().all(|own| !own.doubts.is_empty()));
}

#[test]
fn older_group_folders_and_anonymous_ones_have_the_participants_number() {
    let old = ["A-Ada_1_assignsubmission_file_/a.py", "A-Bo_2_assignsubmission_file_/a.py"];
    let book = worksheet("Participant ", "Identifier,Full name,Group,Grade\nAda,A,\nBo,A,");
    assert_eq!(Course::of(&old).with_gradebook(&book).column("Grade"), "10.00|20.00");
    let blind = ["Participant_2_assignsubmission_file/a.py"];
    let book = worksheet("Participant ", "Identifier,Status,Grade\nNo submission,\nReopened,");
    assert_eq!(Course::of(&blind).with_gradebook(&book).column("Grade"), "|10.00");
}

#[test]
fn other_languages_are_read_by_the_order_of_the_columns() {
    let german = "ID,Name,ID-Nummer,Abteilung,Status,Bewertung,Bestwertung,Stand,Kann,Abgabe,Text,Zuletzt,Kommentar
        Ada Example,71,5,Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät,,\"20,00\",Neu,Ja,\"Donnerstag, 1. Oktober 2026, 12:30\",,-,
        Bo Example,72,5,Entwurf (nicht abgegeben),,\"20,00\",Neu,Ja,-,,-,";
    let french = "Identifiant,Nom,Statut,Échéance,Note,Note maximale,Modifiable,Travail,Modification,Kommentar
        Ada Example,Remis pour évaluation - En retard de 1 heure,-,,\"20,00\",Oui,-,-,
        Bo Example,\"Brouillon (non remis) - Prolongation : 1 octobre 2026, 12:00\",\"1 octobre 2026, 12:00\",,\"20,00\",Oui,-,-,";
    let japanese = "ID,フルネーム,ステータス,評点,最大評点,変更,最終更新日時 (提出),最終更新日時 (評定),Kommentar
        Ada Example,評定のために提出済み - 1 日 遅く提出,,\"20,00\",Yes,2026年 10月 1日(木曜日) 12:30,-,
        Bo Example,下書き (未提出),,\"20,00\",Yes,-,-,";
    let finnish =
        "Tunniste,Nimi,Posti,Tila,Arvosana,Enintään,Muutettavissa,Palautus,Arvioitu,Kommentar
        Ada Example,a@x,Lähetetty - 2 päivää myöhässä,,\"20,00\",Kyllä,-,-,
        Bo Example,b@x,Luonnos,,\"20,00\",Kyllä,-,-,
        Cy Example,c@x,Lähetetty,,\"20,00\",Kyllä,-,-,";
    let three = [TWO[0], TWO[1], "Cy Example_3_assignsubmission_file/a.py"];
    for (book, grade) in
        [(german, "Bewertung"), (french, "Note"), (japanese, "評点"), (finnish, "Arvosana")]
    {
        let course = Course::of(&three).with_gradebook(&worksheet("参加者", book));
        assert!(course.column(grade).starts_with("2,00|4,00"), "{grade}");
        assert!(course.column("Kommentar").starts_with("&lt;1&gt;|&lt;2&gt;"), "{grade}");
        let students = course.students();
        assert_eq!([students[0].is_late, students[1].is_late], [true, false], "{grade}");
        assert_doubt(&students[1], "draft");
        assert_eq!(students[0].doubts.is_empty(), book != finnish);
    }
}

#[test]
fn only_a_length_of_time_means_late() {
    for (status, is_late) in [
        ("Submitted for grading - 5 secs late - Graded", true),
        ("Submitted for grading – 1 hour late", true),
        ("Submitted for grading - Graded - resubmitted", false),
        ("Submitted for grading - Extension granted until: Friday 2 October 2026 1:00 PM", false),
        ("No submission - Assignment is overdue by: 2 days", false),
    ] {
        let book =
            format!("Identifier,Full name,Status,Grade\nParticipant 1,Ada Example,{status},");
        assert_eq!(
            Course::of(&TWO).with_gradebook(&book).students()[0].is_late,
            is_late,
            "{status}"
        );
    }
}

#[test]
fn what_the_teacher_entered_is_kept() {
    let book = "Identifier,Full name,Grade,Maximum grade,Grade can be changed,Feedback comments
        Ada Example,0.00,20.00,Yes,
        Bo Example,,20.00,No,";
    let course = Course::of(&TWO).with_gradebook(&worksheet("Participant ", book));
    assert_eq!([course.column("Grade"), course.column("Feedback comments")], ["0.00|", "|"]);
    let roster = course.read().unwrap();
    assert_doubt(&roster.students[0], "already has 0.00");
    assert_doubt(&roster.students[1], "locked");
    assert!(roster.notes.concat().contains("Last modified (grade)"));
}

#[test]
fn a_scale_or_no_points_gets_no_marks() {
    for (heading, maximum, note) in [
        ("Identifier,Full name,Grade,Maximum grade", "0.00", "0 points"),
        ("Identifier,Full name,Grade,Scale", "\"1\n2\"", "on a scale"),
        ("ID,Name,Grade,Skala", "\"Gut\nSchlecht\"", "on a scale"),
    ] {
        let course =
            Course::of(&TWO).with_gradebook(&format!("{heading}\nP 1,Ada Example,,{maximum}"));
        assert_eq!(course.column("Grade"), "");
        assert!(course.read().unwrap().notes.concat().contains(note));
    }
}

#[test]
fn all_rows_have_one_maximum() {
    let book = "Identifier,Full name,Grade,Maximum grade\nP 1,Ada Example,,\nP 2,Bo Example,,20";
    assert_eq!(Course::of(&TWO).with_gradebook(book).column("Grade"), "2.00|4.00");
    Course::of(&TWO).with_gradebook(&book.replace(",,\n", ",,21\n")).refuses("in another");
}

#[test]
fn a_submission_that_was_not_marked_is_left_alone() {
    let course = Course::of(&TWO).with_gradebook("Identifier,Full name,Grade\nP 1,Ada Example,\n");
    let uploads = course.read().unwrap().uploads(&vec![Outcome::default(); 2]);
    assert!(
        uploads.gradebook.unwrap().ends_with(b"Ada Example,\n") && uploads.feedback_zip.is_none()
    );
}

#[test]
fn the_feedback_zip_has_the_numbers_of_the_download() {
    let odd = ".. \u{202e}x_7_assignsubmission_file/a.py";
    let course = Course::of(&[TEAMS[0], odd]);
    let bytes = course.uploads().feedback_zip.unwrap();
    assert_eq!(Some(&bytes), course.uploads().feedback_zip.as_ref());
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    assert!(zip.len() == 2 && zip.by_name("x_7_assignsubmission_file_/feedback.html").is_ok());
    let page = zip.by_name("Team A_3_assignsubmission_file_/feedback.html").unwrap();
    assert_eq!(read_to_string(page).unwrap(), "Team A");
}

#[test]
fn the_example_worksheet_is_whole() {
    let book = include_str!("../../../../../examples/worksheet.csv");
    let course = Course::of(&["Ada Example/a.py", "bo.py"]).with_gradebook(book);
    assert_eq!(course.column("Grade"), "2.00|4.00|||||");
    assert!(course.read().unwrap().notes.is_empty() && course.uploads().feedback_zip.is_some());
}
