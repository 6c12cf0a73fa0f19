//! AG: what the settings of agent files run, grant, redirect and install.

mod commands;
mod grants;
mod overlaps;
mod plugins;
mod running;
mod scripts;

use rayon::prelude::*;

use crate::finding::Hit;
use crate::model::{Effect, Inventory, Setting};

pub(super) use overlaps::report_once;

pub(super) fn check<'a>(inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    let (mut hits, mut in_scripts) = rayon::join(
        || inventory.settings.par_iter().flat_map_iter(of_setting).collect::<Vec<_>>(),
        || scripts::unreadable(inventory),
    );
    hits.append(&mut in_scripts);
    hits
}

fn of_setting<'a>(setting: &'a Setting<'a>) -> Vec<Hit<'a>> {
    let mut hits = Vec::from_iter(match &setting.effect {
        Effect::Runs(trigger) => running::notice(setting, *trigger),
        Effect::Grants(reach, what) => grants::permission(setting, *reach, what),
        Effect::Redirects(what) => grants::redirection(setting, what),
        Effect::Loads => Some(grants::loader(setting)),
        Effect::Installs(source) => plugins::notice(setting, source),
        Effect::Denies | Effect::Instructs => None,
    });
    hits.extend(scripts::gaps(setting));
    // A suppression lapses when the setting changes, or a script behind it.
    if !hits.is_empty() {
        let digest = setting.digest();
        hits.iter_mut().for_each(|hit| hit.covers = Some(digest));
    }
    commands::check(setting, &mut hits);
    hits
}
