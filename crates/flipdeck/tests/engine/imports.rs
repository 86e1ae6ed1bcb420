//! The modules of each crate import one another in no circle, and in the engine one name means one thing.
//!
//! A folder counts as one module towards those beside it. A module may use what its parent defines, since the parent
//! is no more than its children put together.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// The names from the root of a crate to a module, or those of any path.
type Names = Vec<String>;

/// What one file says, outside its tests.
#[derive(Default)]
struct Module {
    paths: Vec<Names>,
    /// The path that each imported name stands for.
    imports: BTreeMap<String, Names>,
    types: Vec<String>,
}

impl Module {
    fn parse(source: &str) -> Self {
        let mut module = Self::default();
        module.visit_file(&syn::parse_file(source).unwrap());
        module
    }

    fn import(&mut self, tree: &syn::UseTree, prefix: &[String]) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            syn::UseTree::Path(path) => return self.import(&path.tree, &with(&path.ident)),
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, prefix));
            }
            syn::UseTree::Glob(_) => return self.paths.push(prefix.to_vec()),
            syn::UseTree::Name(name) => (&name.ident, with(&name.ident)),
            syn::UseTree::Rename(rename) => (&rename.rename, with(&rename.ident)),
        };
        self.imports.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, &[]);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is a variable, or something that an import has already told of.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// A module within a file holds tests, or is a detail of that file.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. }) => self.types.push(ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let is_own_file = ["lib", "main", "mod"].contains(&name);
            let names = if is_own_file { parent.to_vec() } else { [parent, &[name.to_owned()]].concat() };
            if path.is_dir() {
                self.read(&path, &names);
            } else if name != "tests" && path.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(names, Module::parse(&fs::read_to_string(&path).unwrap()));
            }
        }
    }

    /// The module that defines what a path names, through any re-export.
    fn resolve(&self, mut module: Names, path: &[String]) -> Names {
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ => {
                    let import =
                        self.0.get(&module).and_then(|own| own.imports.get(name)).filter(|_| index > 0);
                    return import.map_or(module.clone(), |import| self.resolve(module, import));
                }
            }
        }
        module
    }

    /// The modules that lie on a circle.
    fn circles(&self) -> Vec<String> {
        let mut uses = BTreeSet::new();
        for (from, module) in &self.0 {
            for to in module.paths.iter().map(|path| self.resolve(from.clone(), path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    uses.insert((from[..=fork].join("/"), to[..=fork].join("/")));
                }
            }
        }
        // No circle goes through a module that nothing uses, or through one that uses nothing.
        loop {
            let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.iter().cloned().unzip();
            if users == used {
                return users.into_iter().collect();
            }
            uses.retain(|(from, to)| used.contains(from) && users.contains(to));
        }
    }
}

fn read(folder: &Path) -> Crate {
    let mut modules = Crate::default();
    modules.read(&folder.join("src"), &[]);
    modules
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let mut on_circles = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap().map(Result::unwrap) {
        if entry.path().join("src").is_dir() {
            let in_crate = |module| format!("{}/{module}", entry.file_name().display());
            on_circles.extend(read(&entry.path()).circles().into_iter().map(in_crate));
        }
    }
    assert_eq!(on_circles, [""; 0]);
}

#[test]
fn a_circle_is_caught_through_re_exports_folders_and_plain_paths() {
    let circles = |last: &str| {
        let files = [
            ("", "mod a; mod b; mod c; pub use a::A;"),
            ("a", "use super::b::{inner::{B as Other}};"),
            ("b", "mod inner;"),
            ("b/inner", "fn f() { crate::c::g() }"),
            ("c", last),
        ];
        let names = |path: &str| path.split_terminator('/').map(str::to_owned).collect();
        Crate(files.into_iter().map(|(path, source)| (names(path), Module::parse(source))).collect())
            .circles()
    };
    assert_eq!(circles("use crate::A;"), ["a", "b", "c"]);
    assert_eq!(circles("fn g(_: super::b::B) {}"), ["b", "c"]);
    assert_eq!(circles("use std::a::A; mod tests { use crate::A; }"), [""; 0]);
}

#[test]
fn no_two_types_of_the_engine_have_one_name() {
    let layers = ["num", "bitboard", "engine", "query", "census"];
    let (mut homes, modules) = (BTreeMap::<_, Vec<_>>::new(), read(Path::new(env!("CARGO_MANIFEST_DIR"))));
    for (names, module) in &modules.0 {
        if names.first().is_some_and(|layer| layers.contains(&layer.as_str())) {
            module.types.iter().for_each(|name| homes.entry(name).or_default().push(names.join("/")));
        }
    }
    homes.retain(|_, modules| modules.len() > 1);
    assert_eq!(homes, BTreeMap::new());
}
