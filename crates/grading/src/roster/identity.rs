//! All that tells one student from another.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

/// What a file, a form or a course site says of who someone is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// As the marks show it. No two students of a class have the same.
    pub name: String,
    /// Their own name, where `name` is a login, or was changed to tell them from a namesake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_name: Option<String>,
    /// The course site's number for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site_id: Option<String>,
    /// The institution's number for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student_number: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub login: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// A class list knows its owner. On a course site, the same login may be someone else's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub github_login: Option<String>,
}

impl Identity {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// The e-mail address, login and student number, as far as they are known.
    pub(super) fn accounts(&self) -> impl Iterator<Item = &str> {
        let accounts = [&self.email, &self.login, &self.student_number];
        accounts.into_iter().filter_map(Option::as_deref)
    }

    pub(super) fn identifiers(&self) -> impl Iterator<Item = &str> {
        let others = [&self.site_id, &self.github_login];
        self.accounts()
            .chain(others.into_iter().filter_map(Option::as_deref))
    }

    pub fn has_identifier(&self) -> bool {
        self.identifiers().next().is_some()
    }

    pub fn own_name(&self) -> &str {
        self.full_name.as_deref().unwrap_or(&self.name)
    }

    /// Changes the name in the marks, and not the one by which they are matched.
    pub fn rename(&mut self, name: String) {
        let old = std::mem::replace(&mut self.name, name);
        self.full_name.get_or_insert(old);
    }

    /// Takes from another record of the same person what this one lacks.
    pub fn complete_from(&mut self, other: &Self) {
        if self.name.is_empty() {
            self.name.clone_from(&other.name);
        }
        for (own, theirs) in [
            (&mut self.site_id, &other.site_id),
            (&mut self.student_number, &other.student_number),
            (&mut self.login, &other.login),
            (&mut self.email, &other.email),
        ] {
            if own.is_none() {
                own.clone_from(theirs);
            }
        }
    }
}

/// The name, and an identifier by which to look the student up.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.own_name();
        match self.identifiers().find(|&id| id != name) {
            Some(id) => write!(f, "\"{name}\" ({id})"),
            None => write!(f, "\"{name}\""),
        }
    }
}

/// Gives different people different names: a namesake becomes `name (identifier)`, and someone with
/// no name is called by an identifier.
pub fn tell_apart(people: &mut [Identity]) {
    let mut bearers: HashMap<String, usize> = HashMap::new();
    for person in people.iter() {
        *bearers.entry(person.name.to_lowercase()).or_default() += 1;
    }
    for person in people.iter_mut() {
        let id = person.identifiers().next().map(str::to_lowercase);
        match id {
            Some(id) if person.name.is_empty() => person.name = id,
            Some(id) if bearers[&person.name.to_lowercase()] > 1 => {
                person.rename(format!("{} ({id})", person.name));
            }
            _ => {}
        }
    }
    make_names_unique(people);
}

/// Numbers the second and later bearers of a name.
pub fn make_names_unique(people: &mut [Identity]) {
    let mut taken = HashSet::new();
    for person in people {
        let (name, mut count) = (person.name.clone(), 1);
        while !taken.insert(person.name.clone()) {
            count += 1;
            person.rename(format!("{name} ({count})"));
        }
    }
}
