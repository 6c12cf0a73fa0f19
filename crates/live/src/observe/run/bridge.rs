//! A socket file, in a folder of this user's alone, that leads to one port inside the sandbox.

use std::io;
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::{fs, thread};

use tempfile::TempDir;

use super::server::Handle;

pub struct Bridge(TempDir);

impl Bridge {
    pub fn open(sandbox: Handle, port: u16) -> io::Result<Self> {
        let private = fs::Permissions::from_mode(0o700);
        let bridge = Self(tempfile::Builder::new().prefix("toolvet-").permissions(private).tempdir()?);
        let listener = UnixListener::bind(bridge.socket())?;
        thread::spawn(move || listener.incoming().flatten().for_each(|outside| drop(join(outside, &sandbox, port))));
        Ok(bridge)
    }

    pub fn socket(&self) -> PathBuf {
        self.0.path().join("http")
    }
}

fn join(mut outside: UnixStream, sandbox: &Handle, port: u16) -> io::Result<()> {
    let mut inside = sandbox.with(|sandbox| sandbox.connect(port)).map_err(io::Error::other)?;
    let (mut from_outside, mut to_inside) = (outside.try_clone()?, inside.try_clone()?);
    thread::spawn(move || (io::copy(&mut from_outside, &mut to_inside).is_ok(), to_inside.shutdown(Shutdown::Write)));
    thread::spawn(move || (io::copy(&mut inside, &mut outside).is_ok(), outside.shutdown(Shutdown::Write)));
    Ok(())
}
