//! Finds a person among the people of a class.

use std::collections::HashMap;

use super::identity::{Identity, tell_apart};
use super::name::{fold, is_accent, letters, spellings};

/// Places in a [`Roster`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    One(usize),
    /// Several fit, or one fits by name and has another account.
    Doubtful(Vec<usize>),
    None,
}

impl Match {
    pub fn among(places: Vec<usize>) -> Self {
        match places[..] {
            [] => Self::None,
            [one] => Self::One(one),
            _ => Self::Doubtful(places),
        }
    }

    /// All that it is or may be.
    pub fn places(self) -> Vec<usize> {
        match self {
            Self::One(one) => vec![one],
            Self::Doubtful(places) => places,
            Self::None => Vec::new(),
        }
    }
}

/// People, indexed by all that may identify them.
#[derive(Debug, Default)]
pub struct Roster {
    people: Vec<Identity>,
    /// Those without a site's id, and those with one. In blind marking, all of those have one name.
    places: HashMap<Key, [Vec<usize>; 2]>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    SiteId(String),
    /// An e-mail address, a login or a student number.
    Account(String),
    /// The part of an address before its `@`.
    Mailbox(String),
    /// The whole name. In a list of logins, it is a login.
    Name(String),
    Spelling(String),
    /// A spelling without its punctuation.
    Letters(String),
    /// The letters of a spelling that has accents, without them.
    Unaccented(String),
}

impl Roster {
    pub fn new(people: impl IntoIterator<Item = Identity>) -> Self {
        let mut roster = Self::default();
        for person in people {
            roster.push(person);
        }
        roster
    }

    pub fn people(&self) -> &[Identity] {
        &self.people
    }

    /// Adds someone, even if they are there already, and returns their place.
    pub fn push(&mut self, person: Identity) -> usize {
        self.index(&person, self.people.len());
        self.people.push(person);
        self.people.len() - 1
    }

    /// Who this is: by the site's id, an account or an address's part before the `@`, and only then
    /// by name.
    pub fn find(&self, person: &Identity) -> Match {
        match self.find_loosely(person) {
            Match::None => self.find_beside_identifier(person),
            found => found,
        }
    }

    /// Someone's name with their identifier before or after it, as in `onestudent_11_901_answers`.
    fn find_beside_identifier(&self, person: &Identity) -> Match {
        let words: Vec<&str> = person.own_name().split(['_', ' ']).collect();
        let mut places = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let keys = [Key::SiteId, Key::Account, Key::Mailbox].map(|key| key(fold(word)));
            let is_name_of = |holder: &usize| {
                let sides = [&words[..at], &words[at + 1..]].into_iter();
                let mut named =
                    sides.map(|side| self.find_loosely(&Identity::named(side.join(" "))));
                named.any(|found| found.places().contains(holder))
            };
            places.extend(self.at(person, keys).into_iter().filter(is_name_of));
        }
        places.sort_unstable();
        places.dedup();
        self.unless_contradicted(person, places)
    }

    /// If no name fits, punctuation is ignored, and so are accents where one side has none.
    fn find_loosely(&self, person: &Identity) -> Match {
        match self.find_strictly(person) {
            Match::None => {
                let spellings = spellings(person.own_name());
                let keys = spellings.iter().flat_map(|spelling| {
                    let letters = letters(spelling);
                    let plain = Key::Letters(letters.replace(is_accent, ""));
                    [
                        plain,
                        Key::Letters(letters.clone()),
                        Key::Unaccented(letters),
                    ]
                });
                self.unless_contradicted(person, self.at(person, keys))
            }
            found => found,
        }
    }

    /// The one person who has exactly this name. Where names were handed out by us, as in stored
    /// marks, try this before [`Self::find`].
    pub fn named(&self, name: &str) -> Option<usize> {
        let alike = self.places.get(&Key::Name(fold(name)))?;
        let mut same = alike
            .iter()
            .flatten()
            .filter(|&&at| self.people[at].name == name);
        same.next().copied().filter(|_| same.next().is_none())
    }

    fn find_strictly(&self, person: &Identity) -> Match {
        let by_id = self.at(person, person.site_id.as_deref().map(fold).map(Key::SiteId));
        if !by_id.is_empty() {
            return Match::among(by_id);
        }
        let accounts = || person.accounts().map(fold);
        let by_account = self.at(person, accounts().map(Key::Account));
        if !by_account.is_empty() {
            return Match::among(by_account);
        }
        // A file or a folder is often named by an identifier of any kind, and so is a list's line.
        let name = fold(person.own_name());
        let as_identifier = [Key::SiteId(name.clone()), Key::Account(name.clone())];
        let by_identifier = self.at(person, accounts().map(Key::Name).chain(as_identifier));
        if !by_identifier.is_empty() {
            return self.unless_contradicted(person, by_identifier);
        }
        let by_mailbox = self.at(person, accounts().chain([name]).flat_map(mailbox_keys));
        let spellings = spellings(person.own_name());
        let has_words = spellings.len() > 1;
        let by_name = self.at(person, spellings.into_iter().map(Key::Spelling));
        if by_mailbox.is_empty() {
            self.unless_contradicted(person, by_name)
        } else if has_words && by_mailbox == by_name {
            // One mailbox at two domains is one person if the name agrees too.
            Match::among(by_name)
        } else {
            self.unless_contradicted(person, by_mailbox)
        }
    }

    /// Those under any of the keys, less those whom the site knows by another id.
    fn at(&self, person: &Identity, keys: impl IntoIterator<Item = Key>) -> Vec<usize> {
        let under = |key| {
            let is_by_id = matches!(key, Key::SiteId(_));
            let lists = if is_by_id || person.site_id.is_none() {
                2
            } else {
                1
            };
            Some(&self.places.get(&key)?[..lists])
        };
        let places = keys.into_iter().filter_map(under).flatten().flatten();
        let mut places: Vec<usize> = places.copied().collect();
        places.retain(|&at| {
            !differ(
                person.site_id.as_deref(),
                self.people[at].site_id.as_deref(),
            )
        });
        places.sort_unstable();
        places.dedup();
        places
    }

    fn unless_contradicted(&self, person: &Identity, places: Vec<usize>) -> Match {
        match places[..] {
            [one] if have_other_accounts(person, &self.people[one]) => Match::Doubtful(places),
            _ => Match::among(places),
        }
    }

    fn index(&mut self, person: &Identity, at: usize) {
        let mut keys = vec![Key::Name(fold(&person.name))];
        keys.extend(person.site_id.as_deref().map(fold).map(Key::SiteId));
        let accounts = person.accounts().chain(person.github_login.as_deref());
        keys.extend(accounts.map(fold).map(Key::Account));
        for text in person.accounts().chain([person.name.as_str()]) {
            keys.extend(mailbox(text).map(fold).map(Key::Mailbox));
        }
        for spelling in spellings(person.own_name()) {
            let letters = letters(&spelling);
            if letters.contains(is_accent) {
                keys.push(Key::Unaccented(letters.replace(is_accent, "")));
            }
            keys.extend([Key::Spelling(spelling), Key::Letters(letters)]);
        }
        for key in keys.into_iter().filter(|key| !key.is_empty()) {
            let lists = self.places.entry(key).or_default();
            let places = &mut lists[usize::from(person.site_id.is_some())];
            if places.last() != Some(&at) {
                places.push(at);
            }
        }
    }
}

impl Key {
    fn is_empty(&self) -> bool {
        let (Self::SiteId(text)
        | Self::Account(text)
        | Self::Mailbox(text)
        | Self::Name(text)
        | Self::Spelling(text)
        | Self::Letters(text)
        | Self::Unaccented(text)) = self;
        text.is_empty()
    }
}

/// Sorts records, such as a form's rows, into people. Returns the people in order of first mention,
/// each with a name of their own, and each record's place among them. Accents and punctuation count
/// here, and a record that fits two people is a third.
pub fn group(records: &[Identity]) -> (Vec<Identity>, Vec<usize>) {
    let mut roster = Roster::default();
    let mut known: HashMap<&Identity, usize> = HashMap::new();
    // Namesakes must all be known before a bare name is given to one of them.
    let mut surest_first: Vec<&Identity> = records.iter().collect();
    surest_first.sort_by_key(|record| std::cmp::Reverse(record.identifiers().count()));
    for record in surest_first {
        known.entry(record).or_insert_with(|| {
            let place = match roster.find_strictly(record) {
                Match::One(place) => Some(place),
                Match::Doubtful(places) if !record.has_identifier() => places
                    .into_iter()
                    .find(|&at| !roster.people[at].has_identifier()),
                _ => None,
            };
            let Some(place) = place else {
                return roster.push(record.clone());
            };
            roster.people[place].complete_from(record);
            roster.index(record, place);
            place
        });
    }
    let (mut people, mut renumbered) = (Vec::new(), HashMap::new());
    let place = |record| {
        *renumbered.entry(known[record]).or_insert_with_key(|&at| {
            people.push(std::mem::take(&mut roster.people[at]));
            people.len() - 1
        })
    };
    let places = records.iter().map(place).collect();
    tell_apart(&mut people);
    (people, places)
}

fn mailbox(text: &str) -> Option<&str> {
    Some(text.split_once('@')?.0)
}

/// An address's first part may be someone's login, and a login the first part of an address.
fn mailbox_keys(text: String) -> Vec<Key> {
    match mailbox(&text) {
        Some(part) => [Key::Mailbox, Key::Account, Key::Name]
            .map(|key| key(part.to_owned()))
            .into(),
        None => vec![Key::Mailbox(text)],
    }
}

fn differ(one: Option<&str>, other: Option<&str>) -> bool {
    (one.zip(other)).is_some_and(|(one, other)| one != other && fold(one) != fold(other))
}

/// Whether both have an account of one kind, and not the same.
fn have_other_accounts(one: &Identity, other: &Identity) -> bool {
    fn kinds(person: &Identity) -> [Option<&str>; 3] {
        let mut texts = person.accounts().chain([person.name.as_str()]);
        let login = (person.login.as_deref()).map(|login| mailbox(login).unwrap_or(login));
        let address = texts.find(|text| text.contains('@'));
        [address, login, person.student_number.as_deref()]
    }
    let is_others = |name: &str| other.accounts().any(|account| fold(account) == fold(name));
    !(one.name.contains('@') && is_others(&one.name))
        && (kinds(one).into_iter().zip(kinds(other))).any(|(one, other)| differ(one, other))
}
