//! The findings as one page, which has no script and fetches nothing.

use super::tables::Chart;
use super::{Findings, Tally, plan};

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn chart(Chart { title, columns, rows }: &Chart) -> String {
    let cell = |tag: &str, column: &str, text: &str| {
        format!("<{tag}{}>{}</{tag}>", if column.starts_with(' ') { r#" class="n""# } else { "" }, escaped(text))
    };
    let has_bars = rows.iter().any(|row| row.1.is_some());
    let heads: String = columns.iter().map(|head| cell("th", head, head.trim())).collect();
    let rows = rows.iter().map(|(cells, bar)| {
        let cells: String = columns.iter().zip(cells).map(|(column, text)| cell("td", column, text)).collect();
        let bar = bar.map(|bar| format!(r#"<td class="bar"><i style="width:{:.1}%"></i></td>"#, 100.0 * bar));
        format!("<tr>{cells}{}</tr>\n", bar.unwrap_or_default())
    });
    let (class, rows) = (if has_bars { "card" } else { "card wide" }, rows.collect::<String>());
    format!("<section class=\"{class}\"><h3>{title}</h3><table><tr>{heads}</tr>\n{rows}</table></section>\n")
}

impl Findings {
    pub fn page(&self) -> String {
        let (mut body, mut pictures) = (format!("<h1>What the replays show</h1><p>{}</p>\n", self.summary()), 0);
        for (phase, tally) in self.phases() {
            let charts: String = tally.charts().map(|it| chart(&it)).collect();
            let maps = self.heatmaps(tally, &mut pictures);
            body += &format!("<h2>{phase}</h2><p>{}</p><div class=\"cards\">\n{maps}{charts}</div>\n", tally.summary());
        }
        if !self.unreadable.is_empty() {
            let rows = self.unreadable.iter().map(|it| (vec![it.file.clone(), it.error.clone()], None)).collect();
            body += &chart(&Chart { title: "Unreadable files", columns: &["File", "Why"], rows });
        }
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>What the replays show</title>\n<style>\n{}</style>\n{body}</html>\n",
            include_str!("page.css")
        )
    }

    fn heatmaps(&self, tally: &Tally, id: &mut usize) -> String {
        let mut out = String::new();
        for (map, heat) in tally.heatmaps.iter().filter(|(_, heat)| !heat.traffic_ms.is_empty()) {
            *id += 1;
            out += &plan::floors(*id, &self.shapes[map], heat);
            for (title, cells) in [("Deaths", &heat.deaths), ("Traffic", &heat.traffic_ms)] {
                let (map, picture) = (escaped(map), plan::picture(*id, heat, cells));
                out += &format!(
                    "<section class=\"card\"><h3>{title} on {map} <b>less <i></i> more</b></h3>{picture}</section>\n"
                );
            }
        }
        out
    }
}
