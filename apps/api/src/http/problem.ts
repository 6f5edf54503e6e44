import type { Socket } from 'node:net';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { invalid, Refusal, type RefusalCode, REFUSALS, unavailable } from '#casino';
import { isOutage } from '../database/errors.js';
import { Logger } from '../observability/logger.js';
import { Metrics } from '../observability/metrics.js';
import { MAX_BODY_BYTES } from './json-body.js';
import { COUNT, TEXT } from './schemas.js';

export const PROBLEM_TYPE = 'application/problem+json';

/** An outage fails every request, so its cause is logged only this often. */
const OUTAGE_LOG_INTERVAL_MS = 5000;

class FieldError {
  @ApiProperty({ ...TEXT, example: 'bets[0].amount' }) field!: string;
  @ApiProperty({ ...TEXT, example: 'must be a whole number' }) message!: string;
}

export class Problem {
  @ApiPropertyOptional({ ...TEXT, description: '`/problems/CODE`, which says what the code means.' })
  type?: string;
  @ApiProperty(COUNT) status!: number;
  @ApiProperty(TEXT) title!: string;
  @ApiProperty({ ...TEXT, description: 'What happened and what to do, for a person.' }) detail!: string;
  @ApiProperty({ enum: Object.keys(REFUSALS), description: 'What happened, for a program.' })
  code!: RefusalCode;
  @ApiPropertyOptional({ type: [FieldError], description: 'Present with `invalid-request`.' })
  errors?: FieldError[];
  @ApiPropertyOptional({
    ...TEXT,
    description: "The message with which the casino's wallet refused. Show it to the bettor.",
  })
  walletMessage?: string;
  @ApiPropertyOptional({
    ...TEXT,
    format: 'date-time',
    description: 'Present with `archived`. History before this time is in the archive.',
  })
  archivedBefore?: string;
}

export function problemOf({ code, detail, extras }: Refusal): Problem {
  const [status, title] = REFUSALS[code];
  return {
    type: `/problems/${code}`,
    status,
    title,
    detail,
    code,
    errors: extras.errors,
    walletMessage: extras.walletMessage,
    archivedBefore: extras.archivedBefore,
  };
}

/** Returns the refusal for an error that Fastify or Nest raises before a handler runs. */
function refusalOfStatus(status: number | undefined): Refusal | undefined {
  if (status === 404) return new Refusal('not-found', 'There is no such route. /docs lists them all.');
  if (status === 413) return new Refusal('too-large', `Keep the body to ${MAX_BODY_BYTES} bytes or less.`);
  if (status === 415) return new Refusal('unsupported-media-type', 'Send Content-Type: application/json.');
  if (status && status >= 400 && status < 500)
    return invalid('request', 'has a malformed path, header or length');
  return undefined;
}

/** Responds to bytes that Node cannot parse as HTTP, and that therefore never become a request. */
export function refuseOnSocket({ code }: NodeJS.ErrnoException, socket: Socket): void {
  // If other bytes are waiting to be sent, this could end up in the middle of another response.
  if (code?.startsWith('HPE_') && socket.writable && socket.writableLength === 0) {
    const cause =
      code === 'HPE_HEADER_OVERFLOW' ? 'has a URL and headers of over 16 KiB' : 'is not valid HTTP';
    const body = JSON.stringify(problemOf(invalid('request', cause)));
    const headers = `Connection: close\r\nContent-Type: ${PROBLEM_TYPE}\r\nContent-Length: ${body.length}`;
    socket.write(`HTTP/1.1 400 Bad Request\r\n${headers}\r\n\r\n${body}`);
  }
  socket.destroy();
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  private outageLoggedAtMs = -Infinity;

  constructor(
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, host.switchToHttp().getResponse<FastifyReply>());
  }

  send(error: unknown, reply: FastifyReply): void {
    const refusal = error instanceof Refusal ? error : this.explain(error, reply.request.id);
    const problem = problemOf(refusal);
    reply.request.refusalCode = refusal.code;
    this.metrics.refusals.inc({ code: refusal.code });
    if (refusal.code === 'unavailable') this.logOutage(error as Error, reply.request.id);
    if (reply.raw.headersSent) {
      // A stream that broke must not look complete.
      reply.request.socket.resetAndDestroy();
      return;
    }

    if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
    if (problem.status === 429 || problem.status === 503 || refusal.code === 'request-in-progress') {
      reply.header('retry-after', refusal.extras.retryAfterSeconds ?? 1);
    }
    void reply.removeHeader('content-disposition').status(problem.status).type(PROBLEM_TYPE).send(problem);
  }

  private logOutage(error: Error, requestId: string): void {
    if (performance.now() - this.outageLoggedAtMs < OUTAGE_LOG_INTERVAL_MS) return;
    this.outageLoggedAtMs = performance.now();
    const cause = error.cause instanceof Error ? error.cause : error;
    this.logger.error('Requests are getting 503', cause, { requestId });
  }

  private explain(error: unknown, requestId: string): Refusal {
    const status =
      error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
    const refusal = refusalOfStatus(status);
    if (refusal) return refusal;
    if (isOutage(error)) return unavailable('The database is not answering, so the outcome is unknown.');

    this.logger.error('A request failed', error, { requestId });
    const detail = `The outcome is unknown. Send it again with the same Idempotency-Key, or report request ${requestId}.`;
    return new Refusal('internal-error', detail);
  }
}
