// Pinching and panning a table that is too large for its screen, and telling a tap from either.

/** @typedef {{x: number, y: number}} Point From the middle of the frame. */

const TAP_SLOP_PX = 10;
const COMFORTABLE_TILE_PX = 34;
const NARROW_TABLE_TILES = 8;
const CLOSE_TILE_PX = 50;
const LARGEST_TILE_PX = 84;
const ZOOMED_MARGIN_PX = 44; // So that any tile can be brought out from under the zoom button.
const WHEEL_PX_TO_DOUBLE = 300;

/** @param {number} value @param {number} least @param {number} most */
const within = (value, least, most) => Math.max(least, Math.min(most, value));

/** Fires `change` when the zoom does, or the need for it. */
export class Camera extends EventTarget {
  #frame;
  #table;
  #scale = 1;
  #offset = { x: 0, y: 0 };
  /** A tile's width while the whole table is in view. */
  #tilePx = COMFORTABLE_TILE_PX;
  /** @type {Map<number, {at: Point, from: Point, target: EventTarget | null}>} */
  #fingers = new Map();
  #isDragging = false;
  #isWide = false;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} table Centred in the frame, and as large as fits.
   * @param {(target: EventTarget | null) => void} tap
   * @param {AbortSignal} signal
   */
  constructor(frame, table, tap, signal) {
    super();
    this.#frame = frame;
    this.#table = table;
    frame.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      const at = this.#pointOf(event);
      this.#fingers.set(event.pointerId, { at, from: at, target: event.target });
    });
    addEventListener("pointermove", (event) => this.#follow(event), { signal });
    addEventListener(
      "pointerup",
      ({ pointerId }) => {
        const finger = this.#isDragging ? null : this.#fingers.get(pointerId);
        this.#lift(pointerId);
        if (finger) tap(finger.target);
      },
      { signal },
    );
    addEventListener("pointercancel", ({ pointerId }) => this.#lift(pointerId), { signal });
    // Or a quick pan ends in a fling that moves nothing, but swallows the next tap on a button.
    frame.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    const sizes = new ResizeObserver(() => this.#refit());
    sizes.observe(frame);
    sizes.observe(table);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  get isCramped() {
    return this.#tilePx < COMFORTABLE_TILE_PX;
  }

  /** A table as narrow as the daily's holds still under a finger, where it has room. */
  get canZoom() {
    return this.isCramped || this.#isWide;
  }

  get isZoomed() {
    return this.#scale > 1;
  }

  toggle() {
    this.zoomBy(this.isZoomed ? 0 : CLOSE_TILE_PX / this.#tilePx);
  }

  /** @param {number} factor @param {Point} [about] It stays where it is. */
  zoomBy(factor, about = { x: 0, y: 0 }) {
    const most = this.canZoom ? LARGEST_TILE_PX / this.#tilePx : 1;
    const scale = within(this.#scale * factor, 1, most);
    const growth = scale / this.#scale;
    this.#scale = scale;
    const { x, y } = this.#offset;
    this.#panBy((about.x - x) * (1 - growth), (about.y - y) * (1 - growth));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Brings these into view, moving no more than it must.
   * @param {HTMLElement[]} tiles
   */
  reveal(tiles) {
    if (!this.isZoomed || !tiles.length) return;
    const frame = this.#frame.getBoundingClientRect();
    const bounds = () => {
      const boxes = tiles.map((tile) => tile.getBoundingClientRect());
      const [xs, ys] = [
        boxes.flatMap(({ left, right }) => [left, right]),
        boxes.flatMap(({ top, bottom }) => [top, bottom]),
      ];
      return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    };
    let [left, top, right, bottom] = bounds();
    this.zoomBy(Math.min(1, frame.width / (right - left), frame.height / (bottom - top)));
    [left, top, right, bottom] = bounds();
    this.#panBy(
      within(0, frame.left - left, frame.right - right),
      within(0, frame.top - top, frame.bottom - bottom),
    );
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger || !this.canZoom) return;
    const [was, at] = [finger.at, this.#pointOf(event)];
    const other = [...this.#fingers.values()].find((each) => each !== finger)?.at;
    const hasLeft = Math.hypot(at.x - finger.from.x, at.y - finger.from.y) > TAP_SLOP_PX;
    if (!this.#isDragging && !(hasLeft && (other || this.isZoomed))) return;
    this.#setDragging(true);
    finger.at = at;
    if (!other) return this.#panBy(at.x - was.x, at.y - was.y);
    /** @param {Point} point */
    const reach = ({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y));
    this.zoomBy(reach(at) / reach(was), { x: (was.x + other.x) / 2, y: (was.y + other.y) / 2 });
    this.#panBy((at.x - was.x) / 2, (at.y - was.y) / 2);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!this.canZoom) return;
    event.preventDefault();
    this.zoomBy(2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), this.#pointOf(event));
  }

  /** @param {number} pointerId */
  #lift(pointerId) {
    this.#fingers.delete(pointerId);
    if (!this.#fingers.size) this.#setDragging(false);
  }

  /**
   * While it is dragged the table is one picture, and it is drawn sharp again afterwards.
   * @param {boolean} isDragging
   */
  #setDragging(isDragging) {
    this.#isDragging = isDragging;
    this.#table.classList.toggle("dragged", isDragging);
  }

  /** The screen has turned, so no finger is where it was. */
  #refit() {
    for (const pointerId of this.#fingers.keys()) this.#lift(pointerId);
    const tile = this.#table.querySelector(".piece:not([hidden])");
    if (tile instanceof HTMLElement && tile.offsetWidth) this.#tilePx = tile.offsetWidth;
    this.#isWide = this.#table.offsetWidth > NARROW_TABLE_TILES * this.#tilePx;
    this.zoomBy(1);
  }

  /** @param {number} across @param {number} down */
  #panBy(across, down) {
    const [table, frame, scale] = [this.#table, this.#frame, this.#scale];
    const margin = this.isZoomed ? ZOOMED_MARGIN_PX : 0;
    const spareX = Math.max(0, (table.offsetWidth * scale - frame.clientWidth) / 2 + margin);
    const spareY = Math.max(0, (table.offsetHeight * scale - frame.clientHeight) / 2 + margin);
    const x = within(this.#offset.x + across, -spareX, spareX);
    const y = within(this.#offset.y + down, -spareY, spareY);
    this.#offset = { x, y };
    table.style.transform = this.isZoomed ? `translate(${x}px, ${y}px) scale(${scale})` : "";
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { x, y, width, height } = this.#frame.getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }
}
