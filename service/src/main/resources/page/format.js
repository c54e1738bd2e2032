// Figures and names as people read them. Values from the heap are never rounded: see values.js.

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

export const count = (number) => WHOLE.format(number);

export const plural = (number, one, many = one + "s") =>
  `${count(number)} ${number === 1 ? one : many}`;

export function bytes(number) {
  let unit = 0;
  for (; Math.abs(number) >= 1024 && unit < UNITS.length - 1; unit++) number /= 1024;
  return `${(Math.abs(number) < 100 ? SHORT : WHOLE).format(number)} ${UNITS[unit]}`;
}

export const percent = (share) =>
  share > 0 && share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;

export function duration(millis) {
  if (millis < 1000) return `${SHORT.format(millis)} ms`;
  if (millis < 60_000) return `${SHORT.format(Math.round(millis / 100) / 10)} s`;
  const minutes = Math.floor(millis / 60_000);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

export const clock = (time) => new Date(time).toLocaleTimeString("en-GB");

/** Splits a class's name into its package, with the last dot, and the rest. */
export function nameParts(className) {
  const start = className.lastIndexOf(".") + 1;
  return [className.slice(0, start), className.slice(start)];
}

export const simpleName = (className) => nameParts(className)[1];
