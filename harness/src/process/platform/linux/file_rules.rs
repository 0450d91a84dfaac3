//! Landlock rules: read the system and the named paths, write the scratch folder, nothing else.

use crate::process::Access;
use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

pub const FIRST_WITH_SIGNAL_SCOPE: i64 = 6;

/// Of /etc, only what loaders and runtimes need is open, since it also holds secrets.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/timezone",
    "/etc/passwd",
    "/etc/nsswitch.conf",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
];

/// The kernel's Landlock version, or less than 1 without it.
pub fn version() -> i64 {
    const ASK_FOR_VERSION: u32 = 1;
    if super::disabled("landlock") {
        return 0;
    }
    // SAFETY: with this flag the call reads no attributes.
    unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0, ASK_FOR_VERSION)
            as i64
    }
}

pub fn rules(access: &Access, scratch: &Path) -> io::Result<Option<OwnedFd>> {
    if version() < 1 {
        return Ok(None);
    }
    let hidden: Vec<PathBuf> =
        access.hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut readable = Vec::new();
    for path in SYSTEM.iter().map(Path::new).chain(access.readable.iter().map(PathBuf::as_path)) {
        if let Ok(path) = path.canonicalize() {
            open_around(path, &hidden, &mut readable);
        }
    }
    let build = || -> Result<_, RulesetError> {
        let abi = ABI::V6;
        Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .scope(Scope::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(&readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules(
                [scratch, Path::new("/dev/null")],
                AccessFs::from_all(abi),
            ))
    };
    build().map(Into::into).map_err(io::Error::other)
}

/// Landlock can only allow. To keep a folder closed inside an open one, open its siblings.
fn open_around(path: PathBuf, hidden: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|closed| closed.starts_with(&path)) {
        readable.push(path);
    } else if !hidden.contains(&path) {
        for entry in path.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                open_around(entry.path(), hidden, readable);
            }
        }
    }
}
