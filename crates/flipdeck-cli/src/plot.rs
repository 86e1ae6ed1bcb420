//! The files of `--plot`.

use std::path::{Path, PathBuf};

use flipdeck_charts::Chart;

use crate::failure::{Failure, Outcome};

/// The value of `--plot`. It is checked before the work starts, which may take hours.
pub(crate) fn svg_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err("plots are SVG, so the name has to end in .svg".to_owned());
    }
    if !folder_of(&path).is_dir() {
        return Err("its folder does not exist".to_owned());
    }
    Ok(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces the file atomically. The chart names the command that made it.
pub(crate) fn save_chart(chart: &Chart, path: &Path) -> Outcome<()> {
    let svg = chart.to_svg(&command_line()).map_err(|error| Failure::at(path.display(), error))?;
    flipdeck::internal::replace_file(path, svg.as_bytes()).map_err(|error| Failure::at(path.display(), error))
}

fn command_line() -> String {
    let quoted = |word: std::ffi::OsString| match word.to_string_lossy() {
        word if word.chars().all(|symbol| symbol.is_alphanumeric() || "-_./:=".contains(symbol)) => {
            format!(" {word}")
        }
        word => format!(" '{}'", word.replace('\'', "'\\''")),
    };
    std::iter::once("flipdeck".to_owned()).chain(std::env::args_os().skip(1).map(quoted)).collect()
}
