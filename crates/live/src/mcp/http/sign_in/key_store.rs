//! The system's key store: the Keychain, the Credential Manager, or the Secret Service.

const SERVICE: &str = "toolvet";

pub(super) use system::{delete, read};

/// False where there is no store, it is locked, or it takes nothing this long.
pub(super) fn write(account: &str, secret: &[u8]) -> bool {
    // `secret-tool` cuts a long secret short, and reports success.
    let is_kept = system::write(account, secret) && read(account).is_some_and(|kept| kept == secret);
    if !is_kept {
        delete(account);
    }
    is_kept
}

#[cfg(any(target_os = "macos", windows))]
mod system {
    #[cfg(target_os = "macos")]
    use apple_native_keyring_store::keychain::Store;
    use keyring_core::Entry;
    use keyring_core::api::CredentialStoreApi;
    #[cfg(windows)]
    use windows_native_keyring_store::Store;

    fn entry(account: &str) -> Option<Entry> {
        Store::new().ok()?.build(super::SERVICE, account, None).ok()
    }

    pub fn read(account: &str) -> Option<Vec<u8>> {
        entry(account)?.get_secret().ok()
    }

    pub fn write(account: &str, secret: &[u8]) -> bool {
        entry(account).is_some_and(|entry| entry.set_secret(secret).is_ok())
    }

    pub fn delete(account: &str) -> bool {
        entry(account).is_some_and(|entry| entry.delete_credential().is_ok())
    }
}

/// Through libsecret's program, since a D-Bus client of our own would add over sixty crates.
#[cfg(not(any(target_os = "macos", windows)))]
mod system {
    use std::io::Write;
    use std::process::{Command, Stdio};

    fn secret_tool(action: &[&str], account: &str, input: &[u8]) -> Option<Vec<u8>> {
        // Without a session bus it would try to start one.
        std::env::var_os("DBUS_SESSION_BUS_ADDRESS")?;
        let mut command = Command::new("secret-tool");
        // From the root, so that a relative entry of the PATH leads into no project.
        command.args(action).args(["service", super::SERVICE, "account", account]).current_dir("/");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let _ = child.stdin.take()?.write_all(input);
        child.wait_with_output().ok().filter(|output| output.status.success()).map(|output| output.stdout)
    }

    pub fn read(account: &str) -> Option<Vec<u8>> {
        secret_tool(&["lookup"], account, &[])
    }

    pub fn write(account: &str, secret: &[u8]) -> bool {
        secret_tool(&["store", "--label", "toolvet: sign-in to an MCP server"], account, secret).is_some()
    }

    pub fn delete(account: &str) -> bool {
        secret_tool(&["clear"], account, &[]).is_some()
    }
}
