/** Paints a unit's gauges and badges as one picture, so that a token costs the board a single sprite. */

/** @import { Badge, Gauge } from "../../../protocol/protocol.js" */

/** The picture's width, in its own units. It is scaled to its token. */
export const WIDTH = 100;
const GAP = 2;
const INK = "#12100e";
const TONES = { plain: "#3f8fc4", good: "#3c9d63", warning: "#e09a1f", danger: "#e2541f", critical: "#d1173c" };
const STALE = "#7b7b7b";
const SEVERITY = Object.keys(TONES);

/**
 * A small token gets fewer and larger signs. `from` is its least width on screen, in pixels; `letters` is how
 * much of a label shows; `bars` and `rows` are the most gauges and rows of badges.
 */
const DETAILS = [
  { from: 85, resolution: 4, bar: 18, chip: 14, letters: Infinity, bars: Infinity, rows: 2 },
  { from: 48, resolution: 2, bar: 25, chip: 19, letters: 1, bars: Infinity, rows: 1 },
  { from: 0, resolution: 1, bar: 42, chip: 29, letters: 0, bars: 1, rows: 1 },
];

/** @typedef {typeof DETAILS[number]} Detail */
/** @typedef {{gauges: Gauge[], badges: Badge[], stale: boolean, detail: Detail}} Picture */

/** @param {number} pixels */
export const detailAt = (pixels) => /** @type {Detail} */ (DETAILS.find(({ from }) => pixels >= from));

/** @param {number} height */
const font = (height) => `700 ${Math.round(height * 0.76)}px Signika, sans-serif`;

/** @param {Badge | Gauge} shown */
const severity = ({ tone = "plain" }) => SEVERITY.indexOf(tone);

/** @param {Picture} picture */
export function paint({ gauges, badges, stale, detail }) {
  const sheet = document.createElement("canvas");
  // The flag keeps the canvas off the GPU, where setting one up costs far more than painting it.
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));
  const worstFirst = badges.toSorted((a, b) => severity(b) - severity(a));
  const rows = wrap(pen, worstFirst, detail.chip).slice(0, detail.rows);
  const bars = gauges.slice(0, detail.bars);
  sheet.width = WIDTH * detail.resolution;
  sheet.height = (rows.length * (detail.chip + GAP) + bars.length * (detail.bar + GAP)) * detail.resolution;
  pen.scale(detail.resolution, detail.resolution);
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  for (const row of rows) {
    paintChips(pen, row, detail.chip, stale);
    pen.translate(0, detail.chip + GAP);
  }
  for (const gauge of bars) {
    paintBar(pen, gauge, detail, stale);
    pen.translate(0, detail.bar + GAP);
  }
  return sheet;
}

/** @typedef {{badge: Badge, width: number}[]} ChipRow */

/** @param {CanvasRenderingContext2D} pen @param {Badge[]} badges @param {number} height */
function wrap(pen, badges, height) {
  pen.font = font(height);
  /** @type {ChipRow[]} */
  const rows = [];
  for (const badge of badges) {
    const chip = { badge, width: Math.min(WIDTH, pen.measureText(badge.short ?? "").width + height / 2) };
    const row = rows.at(-1);
    if (row && rowWidth([...row, chip]) <= WIDTH) row.push(chip);
    else rows.push([chip]);
  }
  return rows;
}

/** @param {ChipRow} row */
const rowWidth = (row) => row.reduce((sum, { width }) => sum + width + GAP, -GAP);

/** @param {CanvasRenderingContext2D} pen @param {ChipRow} row @param {number} height @param {boolean} stale */
function paintChips(pen, row, height, stale) {
  let x = (WIDTH - rowWidth(row)) / 2;
  for (const { badge, width } of row) {
    box(pen, INK, x, 0, width, height);
    box(pen, stale ? STALE : TONES[badge.tone ?? "plain"], x + 1, 1, width - 2, height - 2);
    write(pen, badge.short ?? "", "center", x + width / 2, height, width - 4);
    x += width + GAP;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Gauge} gauge @param {Detail} detail @param {boolean} stale */
function paintBar(pen, gauge, { bar: height, letters }, stale) {
  const { value, limit, marks = [] } = gauge;
  const span = Math.max(limit, gauge.span ?? 0, value, 1);
  const at = (/** @type {number} */ amount) => 1.5 + ((WIDTH - 3) * amount) / span;
  box(pen, INK, 0, 0, WIDTH, height);
  box(pen, "#3a3632", 1.5, 1.5, WIDTH - 3, height - 3);
  box(pen, stale ? STALE : TONES[gauge.tone ?? "plain"], 1.5, 1.5, at(value) - 1.5, height - 3);
  // Stripes say "danger" to those who cannot tell the colours apart.
  if (severity(gauge) >= SEVERITY.indexOf("danger")) stripe(pen, at(value), height);
  pen.fillStyle = "#fff";
  for (const place of new Set([limit, ...marks.map((mark) => mark.at)])) {
    const length = place === limit ? height / 2 : height / 4;
    if (place < span) for (const y of [0, height - length]) pen.fillRect(at(place) - 0.6, y, 1.2, length);
  }
  const figure = `${value}/${limit}${stale ? "?" : ""}`;
  if (!letters) return write(pen, figure, "center", WIDTH / 2, height, WIDTH - 8);
  write(pen, gauge.label.slice(0, letters).toUpperCase(), "left", 4, height, 44);
  write(pen, figure, "right", WIDTH - 4, height, letters > 1 ? 46 : 72);
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {[number, number, number, number]} place */
function box(pen, colour, ...place) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(...place, 2.5);
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
function stripe(pen, width, height) {
  pen.save();
  pen.beginPath();
  pen.rect(1.5, 1.5, width - 1.5, height - 3);
  pen.clip();
  pen.beginPath();
  for (let x = -height; x < width; x += height / 2) {
    pen.moveTo(x, height);
    pen.lineTo(x + height, 0);
  }
  Object.assign(pen, { strokeStyle: "#0006", lineWidth: height / 7 });
  pen.stroke();
  pen.restore();
}

/**
 * White with a dark edge, which reads on any fill.
 * @param {CanvasRenderingContext2D} pen @param {string} text @param {CanvasTextAlign} textAlign
 * @param {number} x @param {number} height @param {number} room
 */
function write(pen, text, textAlign, x, height, room) {
  Object.assign(pen, { font: font(height), textAlign, fillStyle: "#fff", strokeStyle: INK, lineWidth: height / 6 });
  pen.strokeText(text, x, height * 0.54, room);
  pen.fillText(text, x, height * 0.54, room);
}
