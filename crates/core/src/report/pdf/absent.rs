//! Stands in for this folder in a build without the feature `pdf`.

use std::io::{self, ErrorKind, Write};

use crate::report::{Layout, Report};

pub(super) fn write(_: &Report, _: &Layout, _: &mut impl Write) -> io::Result<()> {
    Err(io::Error::new(ErrorKind::Unsupported, "this build of toolvet lacks the feature `pdf`"))
}
