// The pieces that pictures share. views/assets/picture.css styles their classes.

export interface Point {
  x: number;
  y: number;
}

/** A point and a direction, in quarter turns clockwise from up. */
export interface Pose extends Point {
  heading: number;
}

export interface Canvas {
  left: number;
  top: number;
  width: number;
  height: number;
  /** Pixels to a unit where the page has room. */
  zoom: number;
}

type Attributes = Record<string, string | number | undefined>;

/** From these widths up, in units, a drawing would be illegible if it shrank to fit a phone. */
const WIDE = 600;
const WIDEST = 720;

function escapeXml(text: string): string {
  return /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`) : text;
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}

export function element(name: string, attributes: Attributes, ...children: string[]): string {
  let written = '';
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) written += ` ${key}="${typeof value === 'number' ? round(value) : escapeXml(value)}"`;
  }
  const content = children.join('');
  return content ? `<${name}${written}>${content}</${name}>` : `<${name}${written}/>`;
}

export function group(className: string, ...children: string[]): string {
  return element('g', { class: className }, ...children);
}

/** With no class, it is filled with ink. */
export function path(className: string | undefined, outline: string): string {
  return outline && element('path', { class: className, d: outline });
}

export function text({ x, y }: Point, words: string | number, className?: string): string {
  return element('text', { x, y, class: className }, escapeXml(String(words)));
}

/** A box with round ends: a disc when it is as wide as it is high. */
export function pill({ x, y }: Point, width: number, height: number, className: string): string {
  return element('rect', { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2, class: className });
}

/** The point at an offset from a pose, the offset being given as if the pose faced up. */
export function offset(pose: Pose, right: number, down: number): Point {
  let [x, y] = [right, down];
  for (let turn = 0; turn < pose.heading; turn++) [x, y] = [-y, x];
  return { x: pose.x + x, y: pose.y + y };
}

/** By heading and shape, the shape turned. A maze has hundreds of arrows, of only a few shapes. */
const turnedShapes = new Map<string, { start: Point; rest: string }>();

/** Moves and turns path data that is drawn facing up from the origin: one `M`, and then relative `x,y` pairs. */
export function place(shape: string, { x, y, heading }: Pose): string {
  const { start, rest } = turnedShapes.get(heading + shape) ?? turnShape(shape, heading);
  return `M${round(x + start.x)},${round(y + start.y)}${rest}`;
}

function turnShape(shape: string, heading: number): { start: Point; rest: string } {
  const data = shape.replace(/(-?[\d.]+),(-?[\d.]+)/g, (_, right: string, down: string) => {
    const { x, y } = offset({ x: 0, y: 0, heading }, Number(right), Number(down));
    return `${x},${y}`;
  });
  const [, x, y, rest = ''] = /^M(-?[\d.]+),(-?[\d.]+)(.*)/.exec(data)!;
  const turned = { start: { x: Number(x), y: Number(y) }, rest };
  turnedShapes.set(heading + shape, turned);
  return turned;
}

export function square({ x, y }: Point, side: number): string {
  return `M${x - side / 2},${y - side / 2}h${side}v${side}h-${side}z`;
}

export function line(from: Point, to: Point): string {
  return `M${round(from.x)},${round(from.y)}L${round(to.x)},${round(to.y)}`;
}

/** Part `k` appears at step `k` of the replay and stays. The last step is the current one, as a still picture needs. */
export function lasting(parts: string[]): string {
  const last = parts.length - 1;
  return parts
    .map(
      (part, step) => part && element('g', { 'data-step': step, class: step === last ? 'current' : undefined }, part),
    )
    .join('');
}

/** Part `k` shows at step `k` only. */
export function transient(parts: string[]): string {
  return group('transient', lasting(parts));
}

/** `description` is what someone is told who cannot see the drawing. */
export function drawing({ left, top, width, height, zoom }: Canvas, description: string, ...layers: string[]): string {
  const size = width >= WIDEST ? ' widest' : width >= WIDE ? ' wide' : '';
  const attributes = {
    class: `drawing${size}`,
    role: 'img',
    'aria-label': description,
    viewBox: `${left} ${top} ${width} ${height}`,
    width: Math.round(width * zoom),
    height: Math.round(height * zoom),
  };
  return element('svg', attributes, ...layers);
}

/** The whole numbers from `first` to `last`. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Numbers the rows and columns of a grid from 1. Cell centres are `pitch` apart, the first at the origin. */
export function axes(rows: number, columns: number, pitch: number, distance: number): string {
  return group(
    'axis',
    ...range(1, rows).map((row) => text({ x: -distance, y: (row - 1) * pitch }, row)),
    ...range(1, columns).map((column) => text({ x: (column - 1) * pitch, y: -distance }, column)),
  );
}
