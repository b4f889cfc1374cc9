//! Renders a mining report as one HTML page, which has no script and fetches nothing.

use super::heatmap_svg;
use super::report::MiningReport;
use super::stats::PhaseStats;
use super::tables::ReportTable;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn table(ReportTable { title, columns, rows }: &ReportTable) -> String {
    let cell = |tag: &str, column: &str, text: &str| {
        format!("<{tag}{}>{}</{tag}>", if column.starts_with(' ') { r#" class="n""# } else { "" }, escaped(text))
    };
    let has_bars = rows.iter().any(|row| row.1.is_some());
    let headings: String = columns.iter().map(|heading| cell("th", heading, heading.trim())).collect();
    let rows = rows.iter().map(|(cells, bar)| {
        let cells: String = columns.iter().zip(cells).map(|(column, text)| cell("td", column, text)).collect();
        let bar = bar.map(|bar| format!(r#"<td class="bar"><i style="width:{:.1}%"></i></td>"#, 100.0 * bar));
        format!("<tr>{cells}{}</tr>\n", bar.unwrap_or_default())
    });
    let class = if has_bars { "card" } else { "card wide" };
    let rows = rows.collect::<String>();
    format!("<section class=\"{class}\"><h3>{title}</h3><table><tr>{headings}</tr>\n{rows}</table></section>\n")
}

impl MiningReport {
    pub fn page(&self) -> String {
        let mut body = format!("<h1>What the replays show</h1><p>{}</p>\n", self.summary());
        let mut pictures = 0;
        for (phase, stats) in self.phases() {
            let tables: String = stats.tables().map(|it| table(&it)).collect();
            let maps = self.heatmaps(stats, &mut pictures);
            body += &format!("<h2>{phase}</h2><p>{}</p><div class=\"cards\">\n{maps}{tables}</div>\n", stats.summary());
        }
        if !self.unreadable.is_empty() {
            let rows = self.unreadable.iter().map(|it| (vec![it.file.clone(), it.error.clone()], None)).collect();
            body += &table(&ReportTable { title: "Unreadable files", columns: &["File", "Why"], rows });
        }
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>What the replays show</title>\n<style>\n{}</style>\n{body}</html>\n",
            include_str!("page.css")
        )
    }

    fn heatmaps(&self, stats: &PhaseStats, id: &mut usize) -> String {
        let mut out = String::new();
        for (map, heat) in stats.heatmaps.iter().filter(|(_, heat)| !heat.traffic_ms.is_empty()) {
            *id += 1;
            out += &heatmap_svg::floors(*id, &self.geometries[map], heat);
            for (title, cells) in [("Deaths", &heat.deaths), ("Traffic", &heat.traffic_ms)] {
                let map = escaped(map);
                let picture = heatmap_svg::picture(*id, heat, cells);
                out += &format!(
                    "<section class=\"card\"><h3>{title} on {map} <b>less <i></i> more</b></h3>{picture}</section>\n"
                );
            }
        }
        out
    }
}
