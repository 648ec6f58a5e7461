// Where a world lies in its box: fitted, zoomed and panned. It never slips out of sight.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MARGIN } from "./markup";

export interface Point {
  x: number;
  y: number;
}

const LARGEST_CELL = 168; // pixels

/** In pixels. */
export function useSize(box: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [box]);
  return size;
}

const within = (least: number, value: number, most: number) => Math.max(least, Math.min(value, most));

/** A place is measured in fields from the world's top left corner, and a pixel from the window's. */
export class Camera {
  private zoom = 1;
  private centre: Point = { x: 0, y: 0 };
  private world = { columns: 1, rows: 1 };
  private size = { width: 1, height: 1 };

  constructor(
    private readonly box: RefObject<HTMLElement | null>,
    private readonly changed: () => void,
  ) {}

  /** The pixels of a field. */
  get cell() {
    return this.fitted * this.zoom;
  }

  get isZoomed() {
    return this.zoom > 1.001;
  }

  get canZoomIn() {
    return this.cell < LARGEST_CELL - 1;
  }

  /** The places in sight. */
  get sight() {
    const [width, height] = [this.size.width / this.cell, this.size.height / this.cell];
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  frame(columns: number, rows: number, width: number, height: number) {
    if (columns !== this.world.columns || rows !== this.world.rows) this.zoom = 1;
    this.world = { columns, rows };
    this.size = { width: width || 1, height: height || 1 };
    this.keepInSight();
  }

  placeAt(pixel: Point): Point {
    const { left, top } = (this.box.current as HTMLElement).getBoundingClientRect();
    return { x: this.sight.x + (pixel.x - left) / this.cell, y: this.sight.y + (pixel.y - top) / this.cell };
  }

  fieldAt({ x, y }: Point): number | null {
    const { columns, rows } = this.world;
    return x >= 0 && y >= 0 && x < columns && y < rows ? Math.floor(y) * columns + Math.floor(x) : null;
  }

  /** The next one that way, or the same at the border. */
  fieldBeside(field: number, by: Point): number {
    const [{ x, y }, { columns, rows }] = [this.middleOf(field), this.world];
    return this.fieldAt({ x: within(0, x + by.x, columns - 0.5), y: within(0, y + by.y, rows - 0.5) }) ?? 0;
  }

  middleOf(field: number): Point {
    return { x: (field % this.world.columns) + 0.5, y: Math.floor(field / this.world.columns) + 0.5 };
  }

  pan(pixels: Point) {
    this.lookAt({ x: this.centre.x - pixels.x / this.cell, y: this.centre.y - pixels.y / this.cell });
  }

  /** The place stays where it is. */
  zoomBy(wanted: number, place = this.centre) {
    const factor = within(1 / this.zoom, wanted, LARGEST_CELL / this.cell);
    this.zoom *= factor;
    this.lookAt({ x: place.x + (this.centre.x - place.x) / factor, y: place.y + (this.centre.y - place.y) / factor });
  }

  /** If the field is not wholly in sight, it comes to the middle. */
  follow(field: number) {
    const [place, { width, height }] = [this.middleOf(field), this.sight];
    const [across, down] = [Math.abs(place.x - this.centre.x), Math.abs(place.y - this.centre.y)];
    if (across > (width - 1) / 2 || down > (height - 1) / 2) this.lookAt(place);
  }

  private get fitted() {
    const [{ width, height }, { columns, rows }] = [this.size, this.world];
    return Math.min(LARGEST_CELL, width / (columns + 2 * MARGIN), height / (rows + 2 * MARGIN));
  }

  private lookAt(place: Point) {
    this.centre = place;
    this.keepInSight();
    this.changed();
  }

  private keepInSight() {
    this.zoom = within(1, this.zoom, LARGEST_CELL / this.fitted);
    const kept = (middle: number, fields: number, pixels: number) => {
      const half = pixels / this.cell / 2 - MARGIN;
      return fields <= 2 * half ? fields / 2 : within(half, middle, fields - half);
    };
    this.centre = {
      x: kept(this.centre.x, this.world.columns, this.size.width),
      y: kept(this.centre.y, this.world.rows, this.size.height),
    };
  }
}

export function useCamera(box: RefObject<HTMLElement | null>, columns: number, rows: number): Camera {
  const [, setChanges] = useState(0);
  const { width, height } = useSize(box);
  const camera = useRef(new Camera(box, () => setChanges((changes) => changes + 1))).current;
  camera.frame(columns, rows, width, height);
  return camera;
}
