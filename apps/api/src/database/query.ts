import type { QueryResultRow } from 'pg';

export type Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) => Promise<Row[]>;
