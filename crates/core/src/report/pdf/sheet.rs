//! A4 pages filled from the top: wrapped text and boxes, in fonts that are embedded.

use std::io;

use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::text::{Font, TextDirection};
use ttf_parser::Face;

const PAGE: (f32, f32) = (595.0, 842.0);
const MARGIN: f32 = 48.0;
pub const WIDTH: f32 = PAGE.0 - 2.0 * MARGIN;
const LEADING: f32 = 1.4;

pub type Colour = [u8; 3];

#[derive(Clone, Copy)]
pub enum Family {
    Regular,
    Bold,
    Mono,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub family: Family,
    pub size: f32,
    pub colour: Colour,
}

enum Mark {
    Text(Point, Pen, String),
    Box(Rect, Colour),
}

pub struct Sheet {
    files: [&'static [u8]; 3],
    faces: Vec<Face<'static>>,
    pages: Vec<Vec<Mark>>,
    /// How far down the page is filled.
    top: f32,
}

impl Sheet {
    pub fn new() -> io::Result<Self> {
        let files = [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()];
        let faces =
            files.iter().map(|file| Face::parse(file, 0)).collect::<Result<_, _>>().map_err(io::Error::other)?;
        Ok(Self { files, faces, pages: vec![Vec::new()], top: MARGIN })
    }

    /// Starts a new page unless this much is left.
    pub fn reserve(&mut self, height: f32) {
        if self.top + height > PAGE.1 - MARGIN - 12.0 && self.top > MARGIN {
            self.pages.push(Vec::new());
            self.top = MARGIN;
        }
    }

    pub fn skip(&mut self, height: f32) {
        self.top += height;
    }

    /// Places are from the left margin and from the part that is filled, and fill nothing.
    pub fn fill(&mut self, (x, y): (f32, f32), (width, height): (f32, f32), colour: Colour) {
        let area = Rect::from_xywh(MARGIN + x, self.top + y, width, height);
        area.into_iter().for_each(|area| self.mark(Mark::Box(area, colour)));
    }

    /// One line of our own words, centred on `x`.
    pub fn label(&mut self, (x, y): (f32, f32), pen: Pen, text: &str) {
        let start = Point::from_xy(MARGIN + x - self.width(pen, text) / 2.0, self.top + y);
        self.mark(Mark::Text(start, pen, text.into()));
    }

    pub fn paragraph(&mut self, indent: f32, pen: Pen, text: &str) {
        for line in self.wrapped(pen, &self.printable(pen, text), WIDTH - indent) {
            self.reserve(pen.size * LEADING);
            self.mark(Mark::Text(Point::from_xy(MARGIN + indent, self.top + pen.size), pen, line));
            self.top += pen.size * LEADING;
        }
    }

    /// A short label with a paragraph beside it.
    pub fn row(&mut self, indent: f32, (label_pen, label): (Pen, &str), (pen, text): (Pen, &str)) {
        self.reserve(pen.size * LEADING);
        self.mark(Mark::Text(Point::from_xy(MARGIN, self.top + pen.size), label_pen, label.into()));
        self.paragraph(indent, pen, text);
    }

    fn mark(&mut self, mark: Mark) {
        if let Some(page) = self.pages.last_mut() {
            page.push(mark);
        }
    }

    /// A character that the font lacks would vanish, and right-to-left text would turn its line around.
    fn printable(&self, pen: Pen, text: &str) -> String {
        let is_right_to_left =
            |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}');
        let has_glyph = |c| self.faces[pen.family as usize].glyph_index(c).is_some() && !is_right_to_left(c);
        text.chars().map(|c| if has_glyph(c) { c.to_string() } else { c.escape_unicode().to_string() }).collect()
    }

    fn width(&self, pen: Pen, text: &str) -> f32 {
        let face = &self.faces[pen.family as usize];
        let units: f32 = text.chars().filter_map(|c| face.glyph_hor_advance(face.glyph_index(c)?)).map(f32::from).sum();
        units * pen.size / f32::from(face.units_per_em())
    }

    /// Breaks at spaces, and within a word that is longer than a line.
    fn wrapped(&self, pen: Pen, text: &str, room: f32) -> Vec<String> {
        let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
        for word in text.split_inclusive(' ') {
            let whole = self.width(pen, word.trim_end());
            for (at, c) in word.char_indices() {
                let own = self.width(pen, &word[at..at + c.len_utf8()]);
                let needed = if at == 0 && whole <= room { whole } else { own };
                if c != ' ' && used + needed > room + 0.01 {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(c);
                used += own;
            }
        }
        lines.push(line);
        lines
    }

    pub fn finish(self, title: &str, pen: Pen, footer: &str) -> io::Result<Vec<u8>> {
        let fonts: Option<Vec<Font>> = self.files.iter().map(|file| Font::new((*file).into(), 0)).collect();
        let fonts = fonts.ok_or_else(|| io::Error::other("a bundled font cannot be read"))?;
        let paint = |[red, green, blue]: Colour| {
            Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() })
        };
        let (mut document, count) = (krilla::Document::new(), self.pages.len());
        document.set_metadata(Metadata::new().title(title.into()).language("en".into()));
        for (index, marks) in self.pages.into_iter().enumerate() {
            let mut page = document.start_page_with(PageSettings::from_wh(PAGE.0, PAGE.1).unwrap_or_default());
            let mut surface = page.surface();
            let foot = Point::from_xy(MARGIN, PAGE.1 - MARGIN + 12.0);
            for mark in
                marks.into_iter().chain([Mark::Text(foot, pen, format!("{footer}  Page {} of {count}.", index + 1))])
            {
                match mark {
                    Mark::Text(start, pen, text) => {
                        surface.set_fill(paint(pen.colour));
                        let font = fonts[pen.family as usize].clone();
                        surface.draw_text(start, font, pen.size, &text, false, TextDirection::LeftToRight);
                    }
                    Mark::Box(area, colour) => {
                        let mut outline = PathBuilder::new();
                        outline.push_rect(area);
                        surface.set_fill(paint(colour));
                        outline.finish().into_iter().for_each(|outline| surface.draw_path(&outline));
                    }
                }
            }
        }
        document.finish().map_err(|error| io::Error::other(format!("the PDF cannot be made: {error:?}")))
    }
}
