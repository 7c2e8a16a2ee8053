//! The PDF that a viewer shows. Okular gives none of its text, and Evince only that of the pages near its view.

use std::path::PathBuf;

use computer_core::Window;

const VIEWERS: [&str; 6] = ["evince", "papers", "okular", "atril", "xreader", "zathura"];

/// The file as its process has it open, which may since have been replaced on disk.
pub fn shown_pdf(window: &Window) -> Option<String> {
    window.app_names().find(|name| VIEWERS.iter().any(|viewer| name.to_lowercase().ends_with(viewer)))?;
    let open =
        std::fs::read_dir(format!("/proc/{}/fd", window.pid)).ok()?.flatten().map(|entry| entry.path());
    let is_pdf = |file: &PathBuf| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"));
    let mut pdfs: Vec<_> =
        open.filter_map(|link| Some((link.read_link().ok().filter(is_pdf)?, link))).collect();
    pdfs.sort();
    pdfs.dedup_by(|one, other| one.0 == other.0);
    // A title gives the file's name, or else the document's own title.
    let is_named =
        |file: &PathBuf| file.file_name().is_some_and(|name| names(&window.title, &name.to_string_lossy()));
    if pdfs.len() > 1 || has_an_ending(&window.title) {
        pdfs.retain(|(file, _)| is_named(file));
    }
    let [(_, link)] = &pdfs[..] else { return None };
    link.to_str().map(Into::into)
}

fn names(title: &str, file: &str) -> bool {
    title
        .match_indices(file)
        .any(|(at, _)| at == 0 || ["/", "— ", "- "].iter().any(|before| title[..at].ends_with(before)))
}

/// Of a kind of document that a viewer may show in another tab.
fn has_an_ending(title: &str) -> bool {
    let endings = [".pdf", ".epub", ".djvu", ".ps", ".tif", ".png", ".jpg", ".txt", ".md", ".cbz", ".xps"];
    endings.iter().any(|ending| title.to_lowercase().contains(ending))
}
