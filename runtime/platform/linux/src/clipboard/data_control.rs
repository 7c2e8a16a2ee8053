//! The clipboard of a Wayland compositor that has a data-control protocol.

use std::io::{self, Read};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use wl_clipboard_rs::copy::{MimeSource, MimeType, Options, Source};
use wl_clipboard_rs::paste::{self, ClipboardType, Error, Seat};

use super::Format;

pub fn formats() -> io::Result<Vec<String>> {
    match paste::get_mime_types_ordered(ClipboardType::Regular, Seat::Unspecified) {
        Err(Error::ClipboardEmpty | Error::NoMimeType) => Ok(vec![]),
        names => names.map_err(io::Error::other),
    }
}

pub fn read(name: &str) -> io::Result<Option<Format>> {
    match paste::get_contents(ClipboardType::Regular, Seat::Unspecified, paste::MimeType::Specific(name)) {
        Err(Error::ClipboardEmpty | Error::NoMimeType) => Ok(None),
        contents => {
            let mut bytes = vec![];
            contents.map_err(io::Error::other)?.0.read_to_end(&mut bytes)?;
            Ok(Some(Format::new(name, bytes)))
        }
    }
}

pub fn serve(content: Vec<Format>) -> io::Result<JoinHandle<()>> {
    let source = |Format { name, bytes, .. }| MimeSource {
        source: Source::Bytes(bytes.into()),
        mime_type: MimeType::Specific(name),
    };
    let (report, prepared) = mpsc::channel();
    let server = thread::spawn(move || {
        let mut options = Options::new();
        options.foreground(true).omit_additional_text_mime_types(true);
        match options.prepare_copy_multi(content.into_iter().map(source).collect()) {
            Ok(copy) => _ = (report.send(Ok(())), copy.serve()),
            Err(error) => _ = report.send(Err(io::Error::other(error.to_string()))),
        }
    });
    prepared.recv().map_err(io::Error::other)?.map(|()| server)
}
