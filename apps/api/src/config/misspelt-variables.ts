import leven from 'leven';
import type { Environment } from './environment.js';

/** Two letters that have changed places count as two edits. */
const MAX_EDITS = 2;

/** Variables that look like settings, but have another purpose. */
const HARMLESS = [
  // Kubernetes and Docker's links add these for each service or container, which may well be named `baccarat`.
  /_SERVICE_(HOST|PORT(_\w+)?)$/,
  /_PORT_\d+_(TCP|UDP|SCTP)(_(PROTO|PORT|ADDR|START|END|PORT_START|PORT_END))?$/,
  /^BACCARAT_(\w+_)?(NAME$|ENV_)/,
  // The client's examples read the first. The second was a setting. The third is common in other programs.
  /^(BACCARAT_URL|BACCARAT_WALLET_STRICT|DATABASE_SSL)$/,
];

const isHarmless = (name: string, value: string): boolean =>
  HARMLESS.some((pattern) => pattern.test(name)) ||
  (name.endsWith('_PORT') && /^(tcp|udp|sctp):\/\//.test(value));

/** Returns a sentence for each variable that was probably meant as one of the `known` ones. */
export function findMisspeltVariables(environment: Environment, known: string[]): string[] {
  const isSet = (name: string): boolean => Boolean(environment[name]?.trim());
  // Too many ordinary names are close to HOST and PORT.
  const longNames = known.filter((name) => name.includes('_'));

  return Object.entries(environment).flatMap(([name, value = '']) => {
    if (!isSet(name) || known.includes(name) || isHarmless(name, value)) return [];
    const upperCase = name.toUpperCase();
    const meant =
      known.find((setting) => upperCase === `BACCARAT_${setting}`) ??
      longNames.find((setting) => leven(upperCase, setting) <= MAX_EDITS);
    // A name without our prefix may belong to another program. It matters only if the setting is missing.
    const isMistake = upperCase.startsWith('BACCARAT_') || (meant !== undefined && !isSet(meant));
    if (!isMistake) return [];
    return [
      `${name} is not a setting. ${meant ? `Did you mean ${meant}?` : 'Correct its name, or unset it.'}`,
    ];
  });
}
