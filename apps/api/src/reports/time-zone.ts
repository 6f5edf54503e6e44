// Zones are read here alone, and PostgreSQL only ever sees instants. It has its own list of zones, takes
// CET for a fixed offset, and reads the sign of +02:00 the other way round.
import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsTextThat, type Notes, TransformText } from '../platform/http/fields.js';
import { TEXT } from '../platform/http/schemas.js';

const DAY_MS = 86_400_000;

// Node knows more three-letter names than IANA does, and guesses: its BST is in Bangladesh.
const IANA_NAME = /^(UTC|UCT|GMT|CET|EET|MET|WET|EST|HST|MST|PRC|ROC|ROK|GB|NZ|[A-Z][\w/+-]{3,63})$/i;

export class TimeZone {
  private readonly format: Intl.DateTimeFormat;

  constructor(timeZone: string) {
    this.format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  }

  /** The first instant of a date, which is not 00:00 where the clocks skip midnight. */
  startOf(date: string): Date {
    const midnightMs = Date.parse(date);
    const starts = [-DAY_MS, 0, DAY_MS]
      .map((shiftMs) => midnightMs - this.offsetMsAt(midnightMs + shiftMs))
      .filter((timeMs) => timeMs + this.offsetMsAt(timeMs) >= midnightMs);
    return new Date(Math.min(...starts));
  }

  /** The dates from that of `first` to that of `last`. */
  datesBetween(first: Date, last: Date): string[] {
    const [firstDay, lastDay] = [this.dayNumberOf(first), this.dayNumberOf(last)];
    return Array.from({ length: lastDay - firstDay + 1 }, (_, days) =>
      new Date((firstDay + days) * DAY_MS).toISOString().slice(0, 10),
    );
  }

  private dayNumberOf(time: Date): number {
    return Math.floor((time.getTime() + this.offsetMsAt(time.getTime())) / DAY_MS);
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

export const IsTimeZoneName = (notes: Notes): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...TEXT, ...notes }),
    // The + of Etc/GMT+5 arrives as a space unless it was escaped.
    TransformText((name) => name.replace(/(?<=GMT) (?=\d)/i, '+')),
    IsTextThat(
      (name) => IANA_NAME.test(name) && isKnown(name),
      'must be an IANA time zone such as Europe/Malta or UTC, not an offset or an abbreviation',
    ),
  );
