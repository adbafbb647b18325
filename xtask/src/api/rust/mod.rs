//! The facts of the public Rust API, from rustdoc's JSON.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};
use xshell::{Shell, cmd};

use super::facts::Facts;
use crate::tools;

/// Each listing's name, its package and the package's features. A package follows those it uses.
const LISTINGS: [(&str, &str, &str); 5] = [
    ("engine-core.txt", "connect4-engine", ""),
    ("engine-alloc.txt", "connect4-engine", "alloc"),
    ("engine-std.txt", "connect4-engine", "std"),
    ("arena.txt", "connect4-arena", ""),
    ("led.txt", "connect4-led", ""),
];

pub fn listings(shell: &Shell) -> Result<Vec<(&'static str, Facts)>> {
    // The variable would make cargo rebuild some dependencies in the usual folder.
    let target = tools::target_dir().join("api");
    let mut lister = Lister::default();
    let listing = |(name, package, features): (&'static str, &str, &str)| {
        // Rustdoc's JSON is an unstable feature, which the variable allows.
        cmd!(shell, "cargo rustdoc --quiet --locked --package {package} --lib --no-default-features --features={features} --target-dir {target} -- -Zunstable-options --output-format=json")
            .env("RUSTC_BOOTSTRAP", "1")
            .run()?;
        let json = target.join("doc").join(package.replace('-', "_")).with_extension("json");
        Ok((name, lister.list(&json)?))
    };
    LISTINGS.into_iter().map(listing).collect()
}

#[derive(Default)]
struct Lister {
    /// The public path of each type listed so far, by the path of the file that defines it.
    /// Rustdoc names another crate's types by the latter, which is free to change.
    public_paths: HashMap<String, String>,
}

impl Lister {
    fn list(&mut self, json: &Path) -> Result<Facts> {
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
        let api = api.context("the public-api crate cannot read this toolchain's rustdoc JSON")?;
        let krate: Crate = serde_json::from_str(&fs::read_to_string(json)?)?;
        let mut facts = Facts::default();
        let mut defined = Vec::new();
        for public in api.items() {
            let line = self.with_public_paths(&public.to_string());
            if !is_promised(&line) {
                continue;
            }
            if let Some(item) = krate.index.get(&public.id())
                && let Some(path) =
                    line.split(|own| !is_in_path(own)).find(|own| own.contains("::"))
            {
                let path = path.trim_end_matches(':');
                if let Some(names) = demands(&krate, item) {
                    facts.demand(path, names);
                }
                if matches!(&item.inner, ItemEnum::Trait(own) if own.is_dyn_compatible) {
                    facts.offer(format!("dyn {path}"));
                }
                let definition = krate.paths.get(&item.id).map(|summary| summary.path.join("::"));
                defined.extend(definition.map(|definition| (definition, path.to_owned())));
            }
            // A function may become `const`, but not stop being so.
            facts.offer(line.replacen("pub const fn ", "pub fn ", 1));
            facts.offer(line);
        }
        self.public_paths.extend(defined);
        Ok(facts)
    }

    /// Takes all that is private out of a line: files, the standard library's too, and fields.
    fn with_public_paths(&self, line: &str) -> String {
        let mut public = String::new();
        for piece in line.split_inclusive(|own| !is_in_path(own)) {
            let path = piece.trim_end_matches(|own| !is_in_path(own));
            let parts: Vec<_> = path.split("::").collect();
            let first_type = parts.iter().position(|part| part.starts_with(char::is_uppercase));
            public += &match (parts[0], first_type) {
                ("core" | "alloc" | "std", Some(at @ 2..)) => {
                    format!("std::{}::{}", parts[1], parts[at..].join("::"))
                }
                _ => self.public_paths.get(path).map_or(path, String::as_str).to_owned(),
            };
            public += &piece[path.len()..];
        }
        match public.split_once("(_") {
            Some((name, fields)) if name.contains("pub struct ") && !fields.contains("pub ") => {
                name.to_owned()
            }
            _ => public,
        }
    }
}

fn is_in_path(letter: char) -> bool {
    letter.is_alphanumeric() || "_:".contains(letter)
}

/// What users must name to implement, match or build `item`, if they can do so at all.
fn demands<'a>(krate: &'a Crate, item: &Item) -> Option<Vec<&'a str>> {
    if item.attrs.contains(&Attribute::NonExhaustive) {
        return None;
    }
    let all = |ids: &[Id], some_are_hidden: bool| (!some_are_hidden).then(|| ids.to_vec());
    let ids = match &item.inner {
        ItemEnum::Trait(own) => own.items.clone(),
        ItemEnum::Enum(own) => all(&own.variants, own.has_stripped_variants)?,
        ItemEnum::Struct(own) => match &own.kind {
            StructKind::Unit => Vec::new(),
            StructKind::Tuple(fields) => fields.iter().copied().collect::<Option<_>>()?,
            StructKind::Plain { fields, has_stripped_fields } => all(fields, *has_stripped_fields)?,
        },
        ItemEnum::Variant(own) => match &own.kind {
            VariantKind::Plain => Vec::new(),
            VariantKind::Tuple(fields) => fields.iter().copied().collect::<Option<_>>()?,
            VariantKind::Struct { fields, has_stripped_fields } => {
                all(fields, *has_stripped_fields)?
            }
        },
        _ => return None,
    };
    let has_default = |member: &Item| match &member.inner {
        ItemEnum::Function(function) => function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_some(),
        _ => false,
    };
    let members = ids.iter().filter_map(|id| krate.index.get(id)).filter(|own| !has_default(own));
    Some(members.filter_map(|member| member.name.as_deref()).collect())
}

/// Leaves out the compiler's own marker traits, which users cannot name, and traits that a type lacks.
fn is_promised(item: &str) -> bool {
    ![" !std::", "Freeze for", "UnsafeUnpin for", "StructuralPartialEq for"]
        .iter()
        .any(|mark| item.contains(mark))
}
