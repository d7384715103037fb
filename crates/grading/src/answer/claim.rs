//! Tells the claim that a board is unsolvable from a mere mention of the word.

use super::figures::TIME;
use super::languages::UNSOLVABLE;
use super::text::{pattern, plain_line};

const PHRASE: &str = r"(?:(?:un|in|non)[ -]?solv(?:e?able|ible|abel)|insoluble|impossible|infeasible|unreachable|(?:not|isn'?t) (?:solve?able|possible|reachable)|no ?(?:possible |valid |feasible |legal )?(?:solutions?|path)|(?:can ?not|can'?t) (?:be )?(?:solved?|reached)|no way to (?:solve|reach)|(?:does not|doesn'?t) have a solution|solution does not exist|solvable.? ?[:=] ?(?:no|false))";
/// Words that neither add to a claim nor take from it.
const FILLERS: &str = r"\b(?:(?:puzzle|board|case|test) #?[0-9]+|[0-9]+[ -]puzzle|a|an|the|this|that|one|it'?s?|there'?s?|is|has|was|i think|sorry|actually|final|answer|boxed|text|result|status|solution|solving|searching|puzzle|board|problem|instance|configuration|position|state|start|initial|the given|input|goal|exists?|found|possible|to|for|from|of|solve|reach|yes|true)\b";

pattern!(MENTION, r"(?i)\b(?:{PHRASE}|{UNSOLVABLE})\b");
pattern!(
    EMPTY,
    r"(?i)^(?:\b(?:{PHRASE}|{UNSOLVABLE})\b|{FILLERS}|{TIME}|[^\p{{L}}\p{{N}}])*$"
);
pattern!(
    CLAUSE_END,
    r"(?i)[:;,()!]|\.(?: |\.|$)| - | #|//|\b(?:because|since|so|therefore|hence|due to|by)\b"
);
pattern!(
    PARITY,
    r"(?i)\b(?:parity|parities|inversions?|odd|even|permutation|swapped)\b"
);
pattern!(
    DOUBT,
    r"(?i)[?$]|\b(?:if|unless|whether|maybe|perhaps|probably|might|yet|false|not (?:un|im)\w+)\b"
);
pattern!(QUALIFIER, r"(?i)\b(?:or|but|(?:al)?though)\b|le ?[=:] ?0$");
pattern!(FAILURE, r"(?i)error|exception|panic|segmentation fault");
// What a program writes for the cost of no path.
pattern!(NO_COST, r"(?i)(?:[=,] *|\bcost:? *)+\$?(?:0|-1)$");
pattern!(
    GIVING_UP,
    r"(?i)\b(?:g[ai]v(?:e|ing) up|time ?out|timed out|too (?:long|many|deep)|limit|cut-?off|depth (?:reached|exceeded)|stopped|out of (?:memory|time)|aborted)\b"
);
pattern!(
    NO_VALUE,
    r"(?i)^(?:(?:final )?(?:answer|result|solution) *[:=] *)?(?:-1|none|inf|infinity|infinite)$"
);
pattern!(
    RETRACTION,
    r"(?i)\b(?:actually|wait|correction|wrong|incorrect|mistake|instead|(?:doesn.t|does not) work|final answer)\b|^\W*answer\W*:"
);
pattern!(SOLVABLE, r"(?i)\bsolve?able\b");

/// Whether a plain line has one of the phrases.
pub fn is_mentioned(line: &str) -> bool {
    MENTION.is_match(line)
}

/// Whether the text says that the board is unsolvable, and at most adds a reason from parity.
pub fn is_claim(text: &str) -> bool {
    let line = plain_line(text);
    let is_qualified = QUALIFIER.is_match(&line);
    let line = NO_COST.replace(&line, "");
    let is_harmless =
        |clause: &str| EMPTY.is_match(clause) || PARITY.is_match(clause) && !is_mentioned(clause);
    is_mentioned(&line)
        && !is_doubted(&line, false)
        && !is_qualified
        && CLAUSE_END.split(&line).all(is_harmless)
}

/// Whether a line asks or hedges, or reports a failure where the program is not known to have run well.
pub fn is_doubted(line: &str, ran_well: bool) -> bool {
    DOUBT.is_match(line) || gives_up(line) || !ran_well && FAILURE.is_match(line)
}

/// Whether a search says that it stopped early, so that finding nothing proves nothing.
pub fn gives_up(text: &str) -> bool {
    GIVING_UP.is_match(text)
}

/// Whether this is what a program returns for no path. That is a claim only if it is all there is.
pub fn is_no_value(line: &str) -> bool {
    NO_VALUE.is_match(line)
}

/// Whether a line that holds no answer takes back, or replaces, the answer above it.
pub fn retracts(line: &str) -> bool {
    RETRACTION.is_match(line)
}

/// Whether a line that holds no answer speaks against a claim above it.
pub fn contradicts(line: &str) -> bool {
    retracts(line) || SOLVABLE.is_match(line)
}

/// Whether a text tells of a crash, after which finding nothing proves nothing.
pub fn reports_failure(text: &str) -> bool {
    FAILURE.is_match(text)
}
