//! Rustdoc's types as Rust source. Each gives `None` for a type that a user of the library has no name for.

use serde_json::Value;

use crate::{Api, kind, list, text};

pub fn joined(values: &Value, separator: &str, write: impl Fn(&Value) -> Option<String>) -> Option<String> {
    Some(list(values).iter().map(write).collect::<Option<Vec<_>>>()?.join(separator))
}

impl Api<'_> {
    /// `own` is what `Self` stands for.
    pub fn ty(&self, ty: &Value, own: &str) -> Option<String> {
        let inner = |ty: &Value| self.ty(ty, own);
        Some(match kind(ty) {
            ("", _) => "()".into(),
            ("generic", name) if name == "Self" => (!own.is_empty()).then_some(own)?.into(),
            ("generic" | "primitive", name) => text(name).into(),
            ("resolved_path", path) => self.path(path, own)?,
            ("tuple", parts) if list(parts).len() == 1 => format!("({},)", inner(&parts[0])?),
            ("tuple", parts) => format!("({})", joined(parts, ", ", inner)?),
            ("slice", element) => format!("[{}]", inner(element)?),
            ("array", array) => format!("[{}; {}]", inner(&array["type"])?, text(&array["len"])),
            ("raw_pointer", to) => {
                format!("*{} {}", if to["is_mutable"] == true { "mut" } else { "const" }, inner(&to["type"])?)
            }
            ("borrowed_ref", to) => {
                let lifetime = to["lifetime"].as_str().unwrap_or("'_");
                let access = if to["is_mutable"] == true { "mut " } else { "" };
                let target = inner(&to["type"])?;
                let target = if target.contains(" + ") { format!("({target})") } else { target };
                format!("&{lifetime} {access}{target}")
            }
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds, own)?),
            ("dyn_trait", object) => {
                let lifetime = object["lifetime"].as_str().map(|name| format!(" + {name}")).unwrap_or_default();
                format!("dyn {}{lifetime}", joined(&object["traits"], " + ", |bound| self.path(&bound["trait"], own))?)
            }
            ("function_pointer", function) => self.function_pointer(function, own)?,
            ("qualified_path", path) => format!("{}::{}", inner(&path["self_type"])?, text(&path["name"])),
            (other, _) => panic!("a type of unknown kind: {other}"),
        })
    }

    pub fn function_pointer(&self, function: &Value, own: &str) -> Option<String> {
        let safety = if function["header"]["is_unsafe"] == true { "unsafe " } else { "" };
        let abi = if function["header"]["abi"] == "Rust" { "" } else { "extern \"C\" " };
        let inputs = joined(&function["sig"]["inputs"], ", ", |input| self.ty(&input[1], own))?;
        Some(format!("{safety}{abi}fn({inputs}) -> {}", self.ty(&function["sig"]["output"], own)?))
    }

    pub fn path(&self, path: &Value, own: &str) -> Option<String> {
        let arguments = match kind(&path["args"]) {
            ("parenthesized", call) => {
                let inputs = joined(&call["inputs"], ", ", |ty| self.ty(ty, own))?;
                let output = if call["output"].is_null() {
                    "".into()
                } else {
                    format!(" -> {}", self.ty(&call["output"], own)?)
                };
                format!("({inputs}){output}")
            }
            (_, angled) => {
                let plain = joined(&angled["args"], ", ", |argument| match kind(argument) {
                    ("lifetime", name) => Some(text(name).into()),
                    ("const", constant) => Some(text(&constant["expr"]).into()),
                    (_, ty) => self.ty(ty, own),
                })?;
                let bound = joined(&angled["constraints"], ", ", |bound| {
                    Some(format!("{} = {}", text(&bound["name"]), self.ty(&bound["binding"]["equality"]["type"], own)?))
                })?;
                let all: Vec<String> = [plain, bound].into_iter().filter(|part| !part.is_empty()).collect();
                if all.is_empty() { "".into() } else { format!("<{}>", all.join(", ")) }
            }
        };
        let alias = &self.item(&path["id"])["inner"]["type_alias"];
        match self.name(&path["id"]) {
            None if !alias.is_null() && arguments.is_empty() => self.ty(&alias["type"], own),
            name => Some(name? + &arguments),
        }
    }

    /// Rustdoc says where another crate defines an item, which is often in a private module.
    fn name(&self, id: &Value) -> Option<String> {
        if let Some(name) = self.names.get(&id.to_string()) {
            return Some(name.clone());
        }
        let defined: Vec<&str> = list(&self.json["paths"][id.to_string()]["path"]).iter().map(text).collect();
        Some(match defined[..] {
            ["core" | "alloc" | "std", module, .., name] => format!("std::{module}::{name}"),
            ["serde_core", .., name] => format!("serde::{name}"),
            [library @ ("toml" | "bitflags" | "bumpalo"), module @ ("de" | "iter" | "collections"), .., name] => {
                format!("{library}::{module}::{name}")
            }
            [library, .., name] if library != "ringer" => format!("{library}::{name}"),
            _ => return None,
        })
    }

    pub fn bounds(&self, bounds: &Value, own: &str) -> Option<String> {
        joined(bounds, " + ", |bound| match kind(bound) {
            ("outlives", lifetime) => Some(text(lifetime).into()),
            ("use", captured) => {
                Some(format!("use<{}>", joined(captured, ", ", |name| Some(text(kind(name).1).into()))?))
            }
            (_, bound) => Some(format!(
                "{}{}",
                if bound["modifier"] == "maybe" { "?" } else { "" },
                self.path(&bound["trait"], own)?
            )),
        })
    }

    /// The `<...>` and the `where ...` of something that has all these generics.
    pub fn generics(&self, all: &[&Value], own: &str) -> Option<(String, String)> {
        let mut parameters = Vec::new();
        for parameter in all.iter().flat_map(|generics| list(&generics["params"])) {
            let name = text(&parameter["name"]);
            match kind(&parameter["kind"]) {
                ("lifetime", _) => parameters.insert(0, name.to_string()),
                ("const", constant) => parameters.push(format!("const {name}: {}", self.ty(&constant["type"], own)?)),
                (_, ty) if ty["is_synthetic"] == true => {}
                (_, ty) => parameters.push(format!("{name}: {}", self.bounds(&ty["bounds"], own)?)),
            }
        }
        let mut clause = String::new();
        for predicate in all.iter().flat_map(|generics| list(&generics["where_predicates"])) {
            let predicate = &predicate["bound_predicate"];
            clause += if clause.is_empty() { " where " } else { ", " };
            clause += &format!("{}: {}", self.ty(&predicate["type"], own)?, self.bounds(&predicate["bounds"], own)?);
        }
        Some((if parameters.is_empty() { "".into() } else { format!("<{}>", parameters.join(", ")) }, clause))
    }
}
