//! Getting a level's navigation ready for a session: from a cache folder, or else by building it and keeping it there.

mod cached_level;
mod folder;
mod navigation_load;
mod whole_file;

pub use cached_level::CacheNote;
pub use folder::CacheFolder;
pub(crate) use navigation_load::NavigationLoad;
pub use navigation_load::prepare;
