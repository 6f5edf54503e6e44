import type { LoggedFact } from '#casino';
import { Prisma } from '#prisma/client';

/** The log takes facts in id order, so they must get their ids in the order in which they happened. */
export const journal = (facts: LoggedFact[]): Prisma.Sql => Prisma.sql`
  INSERT INTO journal (fact)
  SELECT fact FROM string_to_table(${facts.map((fact) => JSON.stringify(fact)).join('\n')}, chr(10))
    WITH ORDINALITY line (fact, place) ORDER BY place`;
