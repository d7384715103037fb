//! "Unsolvable" and "cost" in other languages than English, as alternatives of a pattern.

pub const UNSOLVABLE: &str = "\
    (?:sin|no (?:tiene|hay)) soluci[oó]n|irresoluble|imposible|\
    (?:sem|não (?:tem|há)) solução|insolúvel|impossível|\
    (?:pas de|aucune|sans) solution|\
    (?:nessuna|senza) soluzione|irrisolvibile|impossibile|\
    (?:un|nicht )l(?:ö|oe)sbar|keine l(?:ö|oe)sung|onoplosbaar|geen oplossing|\
    brak rozwiązania|nierozwiązywaln[ey]|çözüm yok|çözümsüz|\
    нет решения|решения нет|неразрешим[ао]?|нерешаем[ао]?|\
    无解|無解|解なし|해 없음";

pub const COST: &str =
    r"\b(?:cost[eo]|custo|coût|(?:gesamt)?kosten|koszt|maliyet|стоимость|代价|コスト|비용)\b";
