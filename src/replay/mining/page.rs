//! Renders a mining report as one HTML page, which has no script and fetches nothing.

use std::fmt::Write;

use super::heatmap_svg::{self, FloorPlan, HeatColumns};
use super::places::Storey;
use super::report::MiningReport;
use super::stats::{HEATMAP_CELL_SIZE, Heatmap, PhaseStats};
use super::tables::{ReportTable, TableRow, ViewerCue};

/// Gives the path of a replay's viewer from the page, with `/` between folders, if it has one.
type ViewerPaths<'a> = &'a dyn Fn(&str) -> Option<String>;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Percent-encoded, so that no file's name can be taken for a scheme or a host.
fn address(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
    let path = if path.starts_with("//") { &path[path.len() - path.trim_start_matches('/').len() - 1..] } else { path };
    path.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

/// Wraps markup in a link to the moment, if its replay has a viewer.
fn linked(markup: &str, cue: Option<&ViewerCue>, viewers: ViewerPaths) -> String {
    let Some((cue, path)) = cue.and_then(|cue| Some((cue, viewers(cue.file)?))) else { return markup.into() };
    let ViewerCue { seconds, slot, .. } = cue;
    format!(r#"<a href="{}#t={seconds:.2}&amp;player={slot}&amp;camera=chase">{markup}</a>"#, address(&path))
}

fn table(ReportTable { title, columns, rows, total }: &ReportTable, viewers: ViewerPaths) -> String {
    let class = |column: &str| if column.starts_with(' ') { r#" class="n""# } else { "" };
    let headings: String = columns.iter().map(|it| format!("<th{}>{}</th>", class(it), it.trim())).collect();
    let mut body = String::new();
    for TableRow { cells, bar, cue } in rows {
        body += "<tr>";
        for (column, text) in columns.iter().zip(cells) {
            let markup = linked(&escaped(text), cue.as_ref().filter(|_| *column == "What"), viewers);
            let _ = write!(body, "<td{}>{markup}</td>", class(column));
        }
        body.extend(bar.map(|bar| format!(r#"<td class="bar"><i style="width:{:.1}%"></i></td>"#, 100.0 * bar)));
        body += "</tr>\n";
    }
    let class = if rows.iter().any(|row| row.cue.is_some()) { "card wide" } else { "card" };
    let count = if *total > rows.len() { format!("the first {} of {total}", rows.len()) } else { total.to_string() };
    format!(
        "<section class=\"{class}\"><h3>{title} <b>{count}</b></h3><div class=\"rows\" tabindex=\"0\">\
         <table><tr>{headings}</tr>\n{body}</table></div></section>\n"
    )
}

/// One map's pictures, storey by storey.
struct MapPictures<'a> {
    map: &'a str,
    storeys: Vec<(Storey, FloorPlan)>,
}

impl MapPictures<'_> {
    /// A card with a picture of each storey, all on one scale. `legend` is given the strongest value.
    fn card(
        &self,
        (title, filter): (&str, &str),
        columns: impl Fn(&Storey) -> HeatColumns,
        legend: impl Fn(f64) -> String,
        pins: impl Fn(&Storey, &FloorPlan) -> String,
    ) -> String {
        let columns: Vec<_> = self.storeys.iter().map(|(storey, _)| columns(storey)).collect();
        let peak = columns.iter().flat_map(HeatColumns::values).fold(f64::MIN_POSITIVE, |peak, it| it.abs().max(peak));
        let mut figures = String::new();
        for (number, ((storey, plan), columns)) in (1..).zip(self.storeys.iter().zip(&columns)) {
            let picture = plan.picture(filter, columns, peak, &pins(storey, plan));
            let height = (storey.floor as f32 + 0.5) * HEATMAP_CELL_SIZE;
            let count = self.storeys.len();
            let _ = write!(
                figures,
                "<figure>{picture}<figcaption>Storey {number} of {count}, at a height of about {height}</figcaption></figure>"
            );
        }
        let class = if self.storeys.len() > 1 { "card wide" } else { "card" };
        format!(
            "<section class=\"{class} {filter}\"><h3>{title} on {} <b>{}</b></h3><div class=\"storeys\">{figures}</div></section>\n",
            escaped(self.map),
            legend(peak)
        )
    }
}

struct PageWriter<'a> {
    report: &'a MiningReport,
    viewers: ViewerPaths<'a>,
    body: String,
    plans: usize,
}

impl PageWriter<'_> {
    fn pictures<'a>(&mut self, map: &'a str, heat: &Heatmap) -> MapPictures<'a> {
        let mut storeys = Vec::new();
        for storey in heat.storeys() {
            self.plans += 1;
            let plan = FloorPlan::new(self.plans, heat);
            self.body.extend(self.report.geometries.get(map).map(|geometry| plan.definition(geometry, &storey)));
            storeys.push((storey, plan));
        }
        MapPictures { map, storeys }
    }

    fn heatmaps(&mut self, stats: &PhaseStats) {
        for (map, heat) in stats.heatmaps.iter().filter(|(_, heat)| !heat.traffic_ms.is_empty()) {
            let pictures = self.pictures(map, heat);
            let columns = |cells, storey: &Storey, scale| {
                let mut columns = HeatColumns::new();
                heatmap_svg::add_columns(&mut columns, cells, storey, scale);
                columns
            };
            let clusters = heat.death_clusters();
            let viewers = self.viewers;
            let pins = |storey: &Storey, plan: &FloorPlan| {
                let here = (1..).zip(&clusters).filter(|(_, it)| storey.layers.contains(&it.cell[2]));
                here.map(|(number, it)| linked(&plan.pin(it.cell, number), Some(&ViewerCue::before(it.at)), viewers))
                    .collect()
            };
            self.body += &pictures.card(
                ("Deaths", "heat"),
                |storey| columns(&heat.deaths, storey, 1.0),
                |peak| format!("0 <i></i> {peak:.0} in a square; numbers are clusters"),
                pins,
            );
            self.body += &pictures.card(
                ("Traffic", "heat"),
                |storey| columns(&heat.traffic_ms, storey, 0.001),
                |peak| format!("0 <i></i> {peak:.0} s in a square"),
                |_, _| String::new(),
            );
        }
    }

    /// Where the shares of deaths and traffic have moved. A map is compared with the baseline's of the same name, or, if
    /// each set has one map, with that, since a new version of a map often has a new name.
    fn changed_heatmaps(&mut self, baseline: &PhaseStats) {
        let maps = &self.report.matches.heatmaps;
        let only = baseline.heatmaps.values().next().filter(|_| maps.len() == 1 && baseline.heatmaps.len() == 1);
        for (map, heat) in maps.iter().filter(|(_, heat)| !heat.traffic_ms.is_empty()) {
            let Some(before) = baseline.heatmaps.get(map).or(only) else { continue };
            let pictures = self.pictures(map, heat);
            for (title, sets) in [
                ("Change in deaths", [&heat.deaths, &before.deaths]),
                ("Change in traffic", [&heat.traffic_ms, &before.traffic_ms]),
            ] {
                let columns = |storey: &Storey| {
                    let mut columns = HeatColumns::new();
                    for (cells, percent) in sets.into_iter().zip([100.0, -100.0]) {
                        let total = cells.values().fold(0u64, |sum, it| sum.saturating_add(*it)).max(1);
                        heatmap_svg::add_columns(&mut columns, cells, storey, percent / total as f64);
                    }
                    columns
                };
                let legend = |peak: f64| format!("less <i></i> more, by up to {peak:.1}% of the whole in a square");
                self.body += &pictures.card((title, "change"), columns, legend, |_, _| String::new());
            }
        }
    }

    fn section(&mut self, title: &str, summary: &str, maps: impl FnOnce(&mut Self), tables: &[ReportTable]) {
        let _ = writeln!(self.body, "<h2>{title}</h2><p>{summary}</p><div class=\"cards\">");
        maps(self);
        self.body.extend(tables.iter().map(|it| table(it, self.viewers)));
        self.body += "</div>\n";
    }
}

impl MiningReport {
    /// Its moments link to each replay's name with the ending `.html`, where `ringer replay view` writes the viewer.
    pub fn page(&self) -> String {
        self.page_with_viewers(|file| Some(format!("{}.html", file.strip_suffix(".replay").unwrap_or(file))))
    }

    /// `viewers` is given a replay's name, and says where its viewer is: a path from the page, with `/` between folders.
    pub fn page_with_viewers(&self, viewers: impl Fn(&str) -> Option<String>) -> String {
        let body = format!("<h1>What the replays show</h1><p>{}</p>\n{}", self.summary(), heatmap_svg::filters());
        let mut page = PageWriter { report: self, viewers: &viewers, body, plans: 0 };
        if let Some(baseline) = &self.baseline {
            let maps = |page: &mut PageWriter| page.changed_heatmaps(&baseline.matches);
            page.section(
                "Against the baseline",
                &format!("The baseline: {}", baseline.matches.summary()),
                maps,
                &self.comparison_tables(),
            );
        }
        for (phase, stats) in self.phases() {
            page.section(phase, &stats.summary(), |page| page.heatmaps(stats), &stats.tables());
        }
        if !self.unreadable.is_empty() {
            let rows = self.unreadable.iter().map(|it| vec![it.file.clone(), it.error.clone()]);
            page.body += &table(&ReportTable::plain("Unreadable files", &["File", "Why"], rows), &viewers);
        }
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>What the replays show</title>\n<style>\n{}</style>\n{}</html>\n",
            include_str!("page.css"),
            page.body
        )
    }
}
