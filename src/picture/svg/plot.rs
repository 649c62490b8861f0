//! Draws line and bar charts as SVG, with axes, 95% intervals and a legend.
//!
//! [`plot()`] stacks [`Panel`]s under one title. Each panel is a chart of one or more [`Series`] of [`Dot`]s.

use super::escape_xml;

const WIDTH: f64 = 720.0;
const TITLE_HEIGHT: f64 = 36.0;
const PANEL_HEIGHT: f64 = 400.0;
/// The edges of a panel's frame. The legend is above it.
const LEFT: f64 = 76.0;
const RIGHT: f64 = 696.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 340.0;

/// The pens of successive series. The colours are Okabe and Ito's palette, which colour-blind readers can
/// tell apart, and the dashes tell the lines apart in print.
const PENS: [Pen; 6] = [
    Pen { colour: "#0072b2", dashes: "none" },
    Pen { colour: "#d55e00", dashes: "6 3" },
    Pen { colour: "#009e73", dashes: "2 3" },
    Pen { colour: "#cc79a7", dashes: "8 3 2 3" },
    Pen { colour: "#e69f00", dashes: "12 3" },
    Pen { colour: "#000000", dashes: "4 6" },
];

/// The style in which one series is drawn.
#[derive(Clone, Copy)]
struct Pen {
    colour: &'static str,
    /// The value of `stroke-dasharray`.
    dashes: &'static str,
}

/// A labelled position on an axis.
struct Tick {
    value: f64,
    label: String,
    /// The number of characters after which the label is cut short.
    max_chars: usize,
}

/// One chart, with its own axes and legend.
pub struct Panel {
    /// The title of the x axis.
    pub x_title: String,
    /// The title of the y axis.
    pub y_title: String,
    /// Whether the series are drawn as lines or as bars.
    pub marks: Marks,
    /// The data to draw.
    pub series: Vec<Series>,
}

/// The way that a panel draws its data.
pub enum Marks {
    /// A line through the dots of each series, over a numeric x axis.
    Lines,
    /// A bar for each dot, with these labels on the x axis. The labels stand at x = 0, 1, 2 and so on.
    Bars(Vec<String>),
}

/// A named sequence of values, drawn in one colour.
pub struct Series {
    /// The name in the legend.
    pub name: String,
    /// The values, in the order in which a line joins them.
    pub dots: Vec<Dot>,
}

/// A data point with its 95% confidence interval.
pub struct Dot {
    /// The position on the x axis.
    pub x: f64,
    /// The estimated value.
    pub y: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// A linear scale from data values to positions in the picture.
struct Axis {
    /// The values at the axis's two ends.
    values: [f64; 2],
    /// The positions at which those two ends are drawn.
    pixels: [f64; 2],
}

impl Axis {
    /// Returns the position of a value, rounded to two decimal places.
    fn to_pixel(&self, value: f64) -> f64 {
        let [from, to] = self.values;
        let [start, end] = self.pixels;
        (100.0 * (start + (value - from) / (to - from) * (end - start))).round() / 100.0
    }
}

/// Returns 1, 2 or 5 times a power of ten, chosen so that `span` has at most about ten ticks.
fn tick_step(span: f64) -> f64 {
    let power = 10_f64.powf((span / 10.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|times| times * power)
        .find(|step| span / step <= 11.0)
        .unwrap_or(10.0 * power)
}

/// Returns each multiple of `step` in a range, with its label.
fn ticks([from, to]: [f64; 2], step: f64) -> impl Iterator<Item = (f64, String)> {
    let decimals = (-step.log10()).ceil().max(0.0) as usize;
    // The tolerance keeps a tick at either end from being lost to rounding.
    let first = (from / step - 1e-9).ceil() as i64;
    let last = (to / step + 1e-9).floor() as i64;
    (first..=last).map(move |tick| {
        let value = tick as f64 * step;
        let label = if step >= 1e6 { format!("{value:.1e}") } else { format!("{value:.decimals$}") };
        (value, label)
    })
}

/// Returns a `<text>` element. Content beyond `max_chars` is replaced by an ellipsis.
fn text_element(x: f64, y: f64, anchor: &str, content: &str, max_chars: usize) -> String {
    let mut short: String = content.chars().take(max_chars).collect();
    if short.len() < content.len() {
        short.push('…');
    }
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\">{}</text>\n", escape_xml(&short))
}

/// Returns a whole SVG file with a title, the panels one below another, and a line for each footnote.
pub fn plot(title: &str, panels: &[Panel], footnotes: &[String]) -> String {
    let line_at = |line: usize| TITLE_HEIGHT + PANEL_HEIGHT * panels.len() as f64 + 8.0 + 16.0 * line as f64;
    let height = line_at(footnotes.len());
    let footnotes: String = footnotes
        .iter()
        .enumerate()
        .map(|(line, content)| text_element(LEFT, line_at(line), "start", content, 110))
        .collect();

    let draw_panel = |(index, panel): (usize, &Panel)| {
        format!(
            "<g transform=\"translate(0 {})\">\n{}</g>\n",
            TITLE_HEIGHT + PANEL_HEIGHT * index as f64,
            panel.draw()
        )
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\" role=\"img\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n<g font-size=\"16\">{}</g>\n{}\
         <g font-size=\"11\" fill=\"#555\">{footnotes}</g>\n</svg>\n",
        escape_xml(title),
        text_element(LEFT, 26.0, "start", title, 84),
        panels.iter().enumerate().map(draw_panel).collect::<String>()
    )
}

impl Panel {
    fn dots(&self) -> impl Iterator<Item = &Dot> {
        self.series.iter().flat_map(|series| &series.dots)
    }

    /// Returns an x axis that covers every dot, with room for a bar at each end.
    fn x_axis(&self) -> Axis {
        let first = self.dots().map(|dot| dot.x).reduce(f64::min).unwrap_or(0.0);
        let last = self.dots().map(|dot| dot.x).reduce(f64::max).unwrap_or(0.0);
        Axis { values: [first - 0.7, last + 0.7], pixels: [LEFT, RIGHT] }
    }

    /// Returns a y axis that covers zero and every interval and ends on ticks, and the step between those.
    fn y_axis(&self) -> (Axis, f64) {
        let low = self.dots().fold(0.0, |low, dot| dot.low.min(low));
        let high = self.dots().fold(0.0, |high, dot| dot.high.max(high));
        let step = tick_step(if high > low { high - low } else { 1.0 });
        let values = [(low / step).floor() * step, (high / step - 1e-9).ceil().max(1.0) * step];
        (Axis { values, pixels: [BOTTOM, TOP] }, step)
    }

    fn draw(&self) -> String {
        let x_axis = self.x_axis();
        let (y_axis, step) = self.y_axis();

        let mut svg = String::new();
        for (value, label) in ticks(y_axis.values, step) {
            let y = y_axis.to_pixel(value);
            svg += &format!(
                "<path d=\"M{LEFT} {y}H{RIGHT}\" stroke=\"#ddd\"/>{}",
                text_element(LEFT - 8.0, y + 4.0, "end", &label, 9)
            );
        }
        for Tick { value, label, max_chars } in self.x_labels(&x_axis) {
            let x = x_axis.to_pixel(value);
            svg += &format!(
                "<path d=\"M{x} {BOTTOM}v5\" stroke=\"#000\"/>{}",
                text_element(x, BOTTOM + 20.0, "middle", &label, max_chars)
            );
        }
        for (index, (series, pen)) in self.series.iter().zip(PENS.into_iter().cycle()).enumerate() {
            svg += &self.draw_series(series, pen, &x_axis, &y_axis);
            svg += &legend_entry(index, &series.name, pen);
        }
        svg + &format!(
            "<path d=\"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}\" fill=\"none\" stroke=\"#000\"/>\n{}{}<g transform=\"rotate(-90)\">{}</g>\n",
            text_element((LEFT + RIGHT) / 2.0, BOTTOM + 44.0, "middle", &self.x_title, 40),
            text_element(RIGHT, BOTTOM + 44.0, "end", "whiskers: 95% intervals", 40),
            text_element(-(TOP + BOTTOM) / 2.0, 20.0, "middle", &self.y_title, 44)
        )
    }

    /// Returns the ticks of the x axis. If the labels of all the bars do not fit, they are thinned out
    /// evenly.
    fn x_labels(&self, x_axis: &Axis) -> Vec<Tick> {
        const AXIS_CHARS: usize = 84;
        let Marks::Bars(labels) = &self.marks else {
            let step = tick_step(x_axis.values[1] - x_axis.values[0]).max(1.0);
            return ticks(x_axis.values, step)
                .map(|(value, label)| Tick { value, label, max_chars: 4 })
                .collect();
        };
        let max_chars = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).min(16);
        let stride = (labels.len() * (max_chars + 1)).div_ceil(AXIS_CHARS).max(1);
        labels
            .iter()
            .enumerate()
            .step_by(stride)
            .map(|(index, label)| Tick { value: index as f64, label: label.clone(), max_chars })
            .collect()
    }

    /// Draws one series as a line or as bars, with a whisker for each interval.
    fn draw_series(&self, series: &Series, pen: Pen, x_axis: &Axis, y_axis: &Axis) -> String {
        let Pen { colour, dashes } = pen;
        let mark = |dot: &Dot| {
            let (x, y) = (x_axis.to_pixel(dot.x), y_axis.to_pixel(dot.y));
            let shape = match self.marks {
                Marks::Lines => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"2.5\" fill=\"{colour}\"/>"),
                Marks::Bars(_) => {
                    let [left, right] = [-0.4, 0.4].map(|side| x_axis.to_pixel(dot.x + side));
                    format!(
                        "<path d=\"M{left} {BOTTOM}V{y}H{right}V{BOTTOM}z\" fill=\"{colour}\" opacity=\"0.75\"/>"
                    )
                }
            };
            format!(
                "{shape}<path d=\"M{x} {}m-3 0h6m-3 0V{}m-3 0h6\" stroke=\"#222\" stroke-width=\"0.8\"/>\n",
                y_axis.to_pixel(dot.low),
                y_axis.to_pixel(dot.high)
            )
        };
        let marks: String = series.dots.iter().map(mark).collect();
        let points: Vec<String> = series
            .dots
            .iter()
            .map(|dot| format!("{},{}", x_axis.to_pixel(dot.x), y_axis.to_pixel(dot.y)))
            .collect();
        match self.marks {
            Marks::Bars(_) => marks,
            Marks::Lines => format!(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.5\" stroke-dasharray=\"{dashes}\"/>\n{marks}",
                points.join(" ")
            ),
        }
    }
}

/// Draws the legend's entry for the series at `index`. Entries stand three to a row, and rows go upwards.
fn legend_entry(index: usize, name: &str, Pen { colour, dashes }: Pen) -> String {
    let x = LEFT + 210.0 * (index % 3) as f64;
    let y = 26.0 - 16.0 * (index / 3) as f64;
    format!(
        "<path d=\"M{x} {y}h26\" stroke=\"{colour}\" stroke-width=\"3\" stroke-dasharray=\"{dashes}\"/>{}",
        text_element(x + 32.0, y + 4.0, "start", name, 25)
    )
}
