// Calendar days, as the core counts them.

const DAY_MS = 86_400_000;

/** The day on this device's calendar, counted from 1970-01-01. */
export function today(): number {
  const now = new Date();
  return dayNumber(now.getFullYear(), now.getMonth(), now.getDate());
}

/** The days from 1970-01-01. Months count from 0. */
export function dayNumber(year: number, month: number, day: number): number {
  return Date.UTC(year, month, day) / DAY_MS;
}

/** Such as "2025-03-14". */
export function isoDate(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}
