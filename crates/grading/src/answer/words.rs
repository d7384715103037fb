//! The words of the grammar.

use std::sync::LazyLock;

use regex::Regex;

const COST: &str = "cost price coste costo custo coût kosten gesamtkosten koszt maliyet стоимость 代价 コスト 비용";
/// These may stand around a word for cost, or around `answer`.
const QUALIFIERS: &str =
    "the my is of total final least lowest min minimum optimal best cheapest path solution";
/// These may stand among moves.
const JOINERS: [&str; 6] = ["move", "slide", "tile", "then", "and", "exit"];

const UNSOLVABLE: &str = "\
    (?:un|in|not )solve?able|impossible|(?:no|has no) (?:solution|path)s?(?: exists?| found| possible)?|\
    can(?:not|'t) be solved|\
    (?:sin|no (?:tiene|hay)) soluci[oó]n|irresoluble|imposible|\
    (?:sem|não (?:tem|há)) solução|insolúvel|impossível|\
    (?:pas de|aucune|sans) solution|insoluble|\
    (?:nessuna|senza) soluzione|irrisolvibile|impossibile|\
    (?:un|nicht )l(?:ö|oe)sbar|keine l(?:ö|oe)sung|onoplosbaar|geen oplossing|\
    brak rozwiązania|nierozwiązywaln[ey]|çözüm yok|çözümsüz|\
    нет решения|решения нет|неразрешим[ао]?|нерешаем[ао]?|\
    无解|無解|解なし|해 없음";

/// Whether a text is the claim that a board is unsolvable, and nothing else.
pub fn is_claim(text: &str) -> bool {
    static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
        let subject = "(?:(?:it|there|th(?:e|is)(?: puzzle| board| one)?)(?: is|'s)? )?";
        Regex::new(&format!("^{subject}(?:{UNSOLVABLE})$")).expect("the pattern is valid")
    });
    let text = text.to_lowercase();
    text == "unsolvable" || text.len() < 60 && CLAIM.is_match(&text)
}

pub fn is_no_moves(text: &str) -> bool {
    let phrases = ["[]", "no moves", "already solved"];
    phrases.iter().any(|it| text.eq_ignore_ascii_case(it))
}

fn is_among(word: &str, list: &str) -> bool {
    let word = word.to_lowercase();
    list.split(' ').any(|known| known == word)
}

pub fn is_joiner(word: &str) -> bool {
    JOINERS.iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// What stands before a phrase such as `total cost`, if the text ends in one.
pub fn before_cost_words(text: &str) -> Option<&str> {
    let (mut rest, mut names_cost) = (text, false);
    loop {
        let before = rest.trim_end().trim_end_matches(char::is_alphabetic);
        let word = rest[before.len()..].trim_end();
        if word.is_empty() || !is_among(word, COST) && !is_among(word, QUALIFIERS) {
            return names_cost.then_some(rest);
        }
        names_cost |= is_among(word, COST) || word.eq_ignore_ascii_case("total");
        rest = before;
    }
}

/// Whether a label may stand before a lone number: `answer`, or none but a number that counts lines.
pub fn labels_an_answer(label: &str) -> bool {
    let words = label.split(|c: char| !c.is_alphabetic());
    let mut words = words.filter(|word| !word.is_empty());
    words.all(|word| is_among(word, "answer solution my the final"))
}

/// Whether a label says that a lone number is moves.
pub fn labels_a_path(label: &str) -> bool {
    is_among(label.trim(), "path tiles")
}
