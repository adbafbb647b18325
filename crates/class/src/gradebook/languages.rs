//! The few words of Moodle's that a worksheet's order cannot tell.

pub struct Language {
    /// The heading of the ids.
    pub identifier: &'static str,
    /// The heading of the groups.
    pub group: &'static str,
    pub no: &'static str,
    /// The status of work that was handed in, as several versions word it.
    pub submitted: &'static [&'static str],
    /// How the status of a draft starts.
    pub draft: &'static str,
    /// The status of a student who has handed in nothing.
    pub absent: &'static str,
}

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    language("Identifier", "Group", "No", &["Submitted for grading"], "Draft", "No submission"),
    language("ID", "Gruppe", "Nein", &["Zur Bewertung abgegeben"], "Entwurf", "Keine Abgabe"),
    language("Identifiant", "Groupe", "Non", &["Remis pour évaluation"], "Brouillon", "Pas de travail remis"),
    language("Identificador", "Grupo", "No", &["Enviado para calificar"], "Borrador", "Sin entrega"),
    language("Identificador", "Grup", "No", &["S'ha tramès per qualificar", "S'ha tramès per a qualificar"], "Esborrany", "No s'ha tramès"),
    language("Identificador", "Grupo", "Não", &["Submetido para avaliação"], "Trabalho em curso", "Não submetido"),
    language("Identificativo", "Gruppo", "No", &["Consegnato per la valutazione"], "Bozza", "Nessuna consegna"),
    language("Identificatie", "Groep", "Nee", &["Opdracht ingestuurd om te beoordelen"], "Concept", "Geen ingestuurde opdracht"),
    language("Identifierare", "Grupp", "Nej", &["Inlämnad för betygsättning", "Inlämnad för betygssättning"], "Utkast", "Ingen inlämning"),
    language("Tanımlayıcı", "Grup", "Hayır", &["Not verilmesi için gönderildi"], "Taslak", "Gönderim yok"),
    language("Идентификатор", "Группы", "Нет", &["Отправлено для оценивания", "Ответы для оценки"], "Черновик", "Нет ответа на задание"),
    language("Ідентифікатор", "Група", "Ні", &["Здано на оцінення"], "Чорновик", "Не здано"),
    language("ID", "グループ", "No", &["評定のために提出済み", "評定のため提出"], "下書き", "提出なし"),
    language("식별자", "그룹", "아니오", &["채점을 위해 제출되었습니다."], "초안", "제출이 없습니다."),
    language("标识符", "小组", "否", &["已提交请评分", "已经提交"], "草稿", "没有作业"),
];

const fn language(
    identifier: &'static str,
    group: &'static str,
    no: &'static str,
    submitted: &'static [&'static str],
    draft: &'static str,
    absent: &'static str,
) -> Language {
    Language { identifier, group, no, submitted, draft, absent }
}
