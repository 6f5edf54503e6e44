// Only this file interprets time zones, and PostgreSQL is given only instants. PostgreSQL has its own list of zones,
// treats CET as a fixed offset, and reads the sign of +02:00 the other way round.
import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsTextThat, type FieldDocs, TransformText } from './fields.js';
import { TEXT } from './schemas.js';
import { END_OF_TIME_MS } from './times.js';

const DAY_MS = 86_400_000;

// Node knows more names than IANA does, and guesses: its BST is in Bangladesh, and its SystemV zones have obsolete
// rules. IANA's own EST, MST and HST are left out too. They have no summer time, unlike places that go by those names.
const IANA_NAME = /^(UTC|UCT|GMT|CET|EET|MET|WET|PRC|ROC|ROK|GB|NZ|(?!SystemV)[A-Z][\w/+-]{3,63})$/i;

/** Converts between instants and the local time of a zone. A day starts at the local time `dayStartsAt`. */
export class TimeZone {
  private readonly format: Intl.DateTimeFormat;
  private readonly dayStartMs: number;

  constructor(timeZone = 'UTC', dayStartsAt = '00:00') {
    this.format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    this.dayStartMs = Date.parse(`1970-01-01T${dayStartsAt}Z`);
  }

  /** Returns the first instant at which the clocks show this time or a later one. They may skip it, or show it twice. */
  instantOf(localMs: number): Date {
    const isReached = (timeMs: number): boolean => timeMs + this.offsetMsAt(timeMs) >= localMs;
    const guesses = [-DAY_MS, 0, DAY_MS].map((shiftMs) => localMs - this.offsetMsAt(localMs + shiftMs));
    let [low, high] = [Math.min(...guesses), Math.min(...guesses.filter(isReached))];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (isReached(middle)) high = middle;
      else low = middle + 1;
    }
    return new Date(Math.min(high, END_OF_TIME_MS));
  }

  startOf(date: string): Date {
    return this.instantOf(Date.parse(date) + this.dayStartMs);
  }

  /** Returns the dates that cover these times, and one more, because clocks can go back past the start of a day. */
  datesBetween(first: Date, last: Date): string[] {
    const [firstDay, lastDay] = [this.dayNumberOf(first), this.dayNumberOf(last) + 1];
    return Array.from({ length: lastDay - firstDay + 1 }, (_, days) =>
      new Date((firstDay + days) * DAY_MS).toISOString().slice(0, 10),
    );
  }

  private dayNumberOf(time: Date): number {
    return Math.floor((time.getTime() + this.offsetMsAt(time.getTime()) - this.dayStartMs) / DAY_MS);
  }

  private offsetMsAt(timeMs: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(this.format.format(timeMs)) ?? [];
    return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }
}

function isKnown(name: string): boolean {
  try {
    new TimeZone(name);
    return true;
  } catch {
    return false;
  }
}

export const IsTimeZoneName = (docs: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...TEXT, ...docs }),
    // The + of Etc/GMT+5 arrives as a space unless it was escaped.
    TransformText((name) => name.replace(/(?<=GMT) (?=\d)/i, '+')),
    IsTextThat(
      (name) => IANA_NAME.test(name) && isKnown(name),
      'must be an IANA time zone such as Europe/Malta or UTC, not an offset or an abbreviation',
    ),
  );
