//! The build cache. An entry appears by one rename, so it is whole or absent whatever happens,
//! and any number of judges can share it.

use super::Unbuilt;
use crate::files;
use anyhow::{Context, Result, bail};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const STAGING_PREFIX: &str = "unfinished-";
const KEEP_UNFINISHED: Duration = Duration::from_secs(3600);
const KEEP_BUILDS: Duration = Duration::from_secs(30 * 24 * 3600);

pub struct Cache {
    /// The project's builds and stored results.
    own: Store,
    /// Drivers and precompiled headers, which all of a user's projects share.
    shared: Store,
    /// One lock for each key, so that two threads never make the same build.
    underway: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

struct Store {
    folder: PathBuf,
    /// Held shared while judge runs, so that `judge clean` cannot pull builds from under it.
    lock: File,
}

impl Store {
    fn open(folder: PathBuf) -> io::Result<Self> {
        fs::DirBuilder::new().recursive(true).mode(0o755).create(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        // Some network file systems have no locks; judge then does without.
        let _ = lock.lock_shared();
        Ok(Self { folder: folder.canonicalize()?, lock })
    }

    fn first_of(places: impl IntoIterator<Item = Option<PathBuf>>) -> Result<Self> {
        let found = places.into_iter().flatten().find_map(|place| Self::open(place).ok());
        found
            .map_or_else(Self::temporary, Ok)
            .context("cannot write a build cache anywhere; free some space, or set JUDGE_CACHE_DIR")
    }

    /// In the folder that all users share, a cache is trusted only if it is this user's alone.
    fn temporary() -> io::Result<Self> {
        let user = tempfile::tempfile()?.metadata()?.uid();
        let folder = std::env::temp_dir().join(format!("judge.cache.{user}"));
        fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let found = fs::symlink_metadata(&folder)?;
        if found.uid() != user || found.mode() & 0o022 != 0 {
            return Err(io::Error::other(format!("{} belongs to someone else", folder.display())));
        }
        Self::open(folder)
    }

    /// Drops what a killed judge left unfinished, and old builds if no other judge is running.
    fn prune(&self) {
        let is_alone = self.lock.try_lock().is_ok();
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let age = entry
                .metadata()
                .and_then(|it| it.modified())
                .ok()
                .and_then(|made| made.elapsed().ok())
                .unwrap_or_default();
            let is_unfinished = entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX);
            if is_alone
                && age > if is_unfinished { KEEP_UNFINISHED } else { KEEP_BUILDS }
                && is_entry(&entry)
            {
                let _ = discard(&entry.path());
            }
        }
        let _ = self.lock.lock_shared();
    }
}

/// JUDGE_CACHE_DIR may name a folder that holds other things too.
fn is_entry(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().into_owned();
    name == "results"
        || name.starts_with(STAGING_PREFIX)
        || (name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Renames first, so that no half of an entry is ever found under its key.
fn discard(entry: &Path) -> io::Result<()> {
    let doomed = entry.with_file_name(format!("{STAGING_PREFIX}{}", std::process::id()));
    fs::rename(entry, &doomed)?;
    fs::remove_dir_all(doomed)
}

impl Cache {
    pub fn open(root: Option<&Path>) -> Result<Self> {
        let variable = |name: &str| {
            std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
        };
        let chosen = variable("JUDGE_CACHE_DIR");
        let user = variable("XDG_CACHE_HOME")
            .or_else(|| Some(std::env::home_dir()?.join(".cache")))
            .map(|folder| folder.join("judge"));
        let project = root
            .filter(|_| chosen.is_none())
            .and_then(|root| Self::state_folder(root).ok())
            .map(|state| state.join("cache"));
        let own = Store::first_of([chosen.clone(), project.clone(), user.clone()])?;
        let stamp = own.folder.join("pruned");
        if !stamp
            .metadata()
            .and_then(|it| it.modified())
            .is_ok_and(|last| last.elapsed().is_ok_and(|age| age < KEEP_UNFINISHED))
        {
            own.prune();
            let _ = fs::write(stamp, b"\n");
        }
        Ok(Self {
            own,
            shared: Store::first_of([chosen, user, project])?,
            underway: Mutex::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.own.folder
    }

    pub fn results_file(&self, key: &str) -> PathBuf {
        self.own.folder.join("results").join(format!("{key}.json"))
    }

    pub(super) fn own(
        &self,
        key: &str,
        make: impl FnOnce(&Path) -> Result<(), Unbuilt>,
    ) -> Result<PathBuf, Unbuilt> {
        self.entry(&self.own, key, make)
    }

    pub(super) fn shared(
        &self,
        key: &str,
        make: impl FnOnce(&Path) -> Result<(), Unbuilt>,
    ) -> Result<PathBuf, Unbuilt> {
        self.entry(&self.shared, key, make)
    }

    fn entry(
        &self,
        store: &Store,
        key: &str,
        make: impl FnOnce(&Path) -> Result<(), Unbuilt>,
    ) -> Result<PathBuf, Unbuilt> {
        let folder = store.folder.join(key);
        let turn = self
            .underway
            .lock()
            .expect("no panic holds the lock")
            .entry(key.to_owned())
            .or_default()
            .clone();
        let _turn = turn.lock();
        if !folder.is_dir() {
            let failure =
                || format!("cannot write the build cache in {}", files::show(&store.folder));
            let staging = tempfile::Builder::new()
                .prefix(STAGING_PREFIX)
                .tempdir_in(&store.folder)
                .with_context(failure)?;
            make(staging.path())?;
            // Losing the race to another judge is as good as winning it.
            fs::rename(staging.path(), &folder)
                .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
                .with_context(failure)?;
        }
        Ok(folder)
    }

    /// Empties the cache, and returns how many bytes that freed.
    pub fn clear(self) -> Result<u64> {
        let mut freed = 0;
        self.shared.lock.unlock()?;
        for store in [&self.own, &self.shared] {
            if matches!(store.lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                if store.folder != self.own.folder {
                    continue;
                }
                bail!(
                    "another judge is using {}; wait for it, then clean again",
                    files::show(&store.folder)
                );
            }
            for entry in store.folder.read_dir()?.flatten().filter(is_entry) {
                let files = walkdir::WalkDir::new(entry.path()).into_iter().flatten();
                freed += files
                    .filter_map(|file| file.metadata().ok())
                    .map(|metadata| metadata.len())
                    .sum::<u64>();
                discard(&entry.path())
                    .with_context(|| format!("cannot remove {}", files::show(&entry.path())))?;
            }
            store.lock.unlock()?;
        }
        Ok(freed)
    }

    /// The project's `.judge` folder, made on first use.
    pub fn state_folder(root: &Path) -> Result<PathBuf> {
        let folder = root.join(".judge");
        if !folder.join(".gitignore").exists() {
            files::replace(&folder.join(".gitignore"), b"*\n")?;
        }
        Ok(folder)
    }
}

/// Copies regular files. Hidden ones are a tool's own caches, and links could lead anywhere.
pub(super) fn copy_products(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if kind.is_dir() {
            fs::create_dir(&target)?;
            copy_products(&entry.path(), &target)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), &target)?;
            // A confined linker cannot mark its output executable.
            fs::set_permissions(&target, fs::Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}
