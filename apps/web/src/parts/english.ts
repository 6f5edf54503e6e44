// This file holds all text of the table page. A translation is a copy of it, of the type `Words`, listed in
// locale.ts. Amounts, numbers and times arrive formatted. `player` and `banker` are the hands' names in the table's
// game.

import type { CheckCode, CheckValues, Round } from '#client';

export interface Sides {
  player: string;
  banker: string;
}

/** Formats the values of a proof's step for the table's game and the bettor's currency. */
export interface ProofFormat {
  bet: (type: string) => string;
  money: (amount: number) => string;
  time: (time: string) => string;
  outcome: (outcome: string) => string;
  /** Both hands, with their totals and the winner. */
  hands: (result: NonNullable<Round['result']>) => string;
}

export type ProofSteps = { [Code in CheckCode]: (values: CheckValues[Code], format: ProofFormat) => string };

const DRAGON = 'Its hand wins with a natural, or by a wide margin';
const PAIR = "Its hand's first two cards have one rank";

const stakes = (bets: CheckValues['bets-as-sent']['sent'], { money, bet }: ProofFormat): string =>
  bets.map(({ type, amount }) => `${money(amount)} on ${bet(type)}`).join(', ') || 'none';
const payment = (paid: CheckValues['payout-wrong']['given'], { money, outcome }: ProofFormat): string =>
  paid
    ? `${outcome(paid.outcome).toLowerCase()}, payout ${money(paid.payout)}, commission ${money(paid.commission)}`
    : 'nothing';
const cards = (result: Round['result'], { hands }: ProofFormat): string =>
  result ? hands(result) : 'no cards';
const earlierKey = ({ previous, previousKey }: CheckValues['key-follows']): string =>
  `${previous === 0 ? 'the commitment' : `the key of round ${previous}`}, ${previousKey}`;
const close = ({ closesAt, beacon }: CheckValues['beacon-changed']['shown']): string =>
  `${closesAt ?? 'no set time'} with ${beacon ? `beacon ${beacon.round} of chain ${beacon.chain}` : 'no beacon'}`;
const dueBeacon = (
  { beacon, chainName, dueAt }: CheckValues['beacon-signed'],
  { time }: ProofFormat,
): string => `Beacon ${beacon} of ${chainName}, due at ${time(dueAt)},`;

/** One sentence for each code that the client's checks report. */
const steps: ProofSteps = {
  'round-is-next': ({ number, shoeId }) => `Round ${number} is the next of shoe ${shoeId}.`,
  'round-not-next': ({ due, dueShoeId, number, shoeId }) =>
    `Round ${due} of shoe ${dueShoeId} was due, not round ${number} of shoe ${shoeId}.`,
  'rounds-skipped': ({ due, number }) =>
    `Round ${due} was due, but this is round ${number}. That is in order only if you played the rounds between somewhere else.`,
  'evidence-unavailable': () => 'This browser could not fetch what the check needs.',
  'answer-malformed': () => "The casino's answer is not a well-formed round.",
  'key-follows': (link) =>
    `The SHA-256 of the key ${String(link.key)} is ${earlierKey(link)}` +
    (link.previous === 0 ? '.' : `, which leads back to the commitment ${link.commitment}.`),
  'commitment-unseen': () =>
    'This shoe was started together with the hand, so the house chose it after seeing your seed.',
  'key-wrong': (link) => `The key ${link.key ?? '(none)'} does not follow from ${earlierKey(link)}.`,
  'beacon-missing': () => 'The rules call for a beacon, but the round has none.',
  'beacon-unexpected': () => 'The rules call for no beacon, but the round has one.',
  'beacon-voided-early': ({ seconds }) =>
    `The close fixed the cards. Only the operator may void them, ${seconds} seconds later.`,
  'beacon-unchecked': () => 'The beacon was not checked.',
  'beacon-changed': ({ shown, announced }) =>
    `The round closed at ${close(shown)}, but was announced to close at ${close(announced)}.`,
  'beacon-untrusted': ({ chain }) =>
    `The beacon is of chain ${chain}, which you have not named as trusted. A casino could run its own.`,
  'beacon-wrong': ({ closesAt, due, beacon }, { time }) =>
    `A close at ${time(closesAt)} fixes beacon ${due}, not ${beacon}.`,
  'beacon-before-close': (values, format) =>
    `By this device's clock, the round still took bets ${Math.ceil(values.lateMs / 1000)} s after beacon ${values.beacon} was due at ${format.time(values.dueAt)}. ` +
    "Either this device's clock is fast, or the casino's is slow.",
  'beacon-unsigned': (values, format) =>
    `${dueBeacon(values, format)} has no signature, yet the round was dealt.`,
  'beacon-unused': (values, format) =>
    `${dueBeacon(values, format)} is the first after the close. The round was not dealt with it.`,
  'beacon-signed': (values, format) =>
    `${dueBeacon(values, format)} is the first after the close, and bears the chain's signature.`,
  'beacon-forged': (values, format) => `${dueBeacon(values, format)} does not bear the chain's signature.`,
  'seed-as-sent': ({ seed }) => `The client seed is the one sent, ${seed}.`,
  'seed-from-beacon': ({ seed }) => `The client seed is the SHA-256 of the beacon's signature, ${seed}.`,
  'seed-empty': () => 'The client seed is empty, as in every shared round that no beacon decides.',
  'seed-wrong': ({ seed, expected }) => `The client seed is "${seed}", not "${expected}".`,
  'cards-match': ({ dealt }, format) => `That key and seed deal ${cards(dealt, format)}.`,
  'cards-void': () => 'The round is void, and took no cards.',
  'cards-wrong': ({ shown, dealt }, format) =>
    `The service shows ${cards(shown, format)}, but the key and seed deal ${cards(dealt, format)}.`,
  'rules-match': ({ version, seen }) =>
    `The shoe is set up as in version ${version} of the table's rules` +
    (seen < version ? `, which has replaced version ${seen}.` : '.'),
  'rules-wrong': ({ version }) =>
    `Version ${version} of the table's rules is out of date, or is not for this kind of shoe.`,
  'bets-as-sent': ({ sent }, format) => `The bets are those sent: ${stakes(sent, format)}.`,
  'bets-not-as-sent': ({ sent, taken }, format) =>
    `The bets sent were ${stakes(sent, format)}, not ${stakes(taken, format)}.`,
  'bets-as-accepted': () => 'Every accepted bet is there, unchanged.',
  'bet-lost': ({ betId }) => `Bet ${betId} was accepted, but is missing or changed.`,
  'bet-not-offered': ({ bet }, format) => `The rules do not offer ${stakes([bet], format)}.`,
  'payout-matches': ({ bet, due }, format) =>
    `${stakes([bet], format)}: ${payment(due, format)}, as the rules say.`,
  'payout-wrong': ({ bet, due, given }, format) =>
    `${stakes([bet], format)}: the rules say ${payment(due, format)}, but the service gave ${payment(given, format)}.`,
};

export const english = {
  title: 'Baccarat',
  loading: 'Loading…',
  close: 'Close',
  dismiss: 'Dismiss',
  minorUnits: (amount: string, currency: string): string => `${amount} minor units of ${currency}`,

  sides: {
    'mini-baccarat': { player: 'Player', banker: 'Banker', tie: 'Tie' },
    'mini-punto-banco': { player: 'Punto', banker: 'Banco', tie: 'Tie' },
  },
  bets: ({ player, banker }: Sides) => ({
    player: { name: player, winsWhen: `${player} has the higher total` },
    banker: { name: banker, winsWhen: `${banker} has the higher total` },
    tie: { name: 'Tie', winsWhen: 'The totals are equal' },
    'player-dragon-bonus': { name: `${player} Dragon Bonus`, winsWhen: DRAGON },
    'banker-dragon-bonus': { name: `${banker} Dragon Bonus`, winsWhen: DRAGON },
    'player-pair': { name: `${player} Pair`, winsWhen: PAIR },
    'banker-pair': { name: `${banker} Pair`, winsWhen: PAIR },
    'either-pair': { name: 'Either Pair', winsWhen: "Either hand's first two cards have one rank" },
    'perfect-pair': {
      name: 'Perfect Pair',
      winsWhen: "Either hand's first two cards have one rank and suit",
    },
    small: { name: 'Small', winsWhen: 'Four cards are dealt' },
    big: { name: 'Big', winsWhen: 'Five or six cards are dealt' },
    'banker-six': { name: `${banker} Six`, winsWhen: `${banker} wins with 6` },
    'banker-three-card-seven': {
      name: `${banker} Three-Card 7`,
      winsWhen: `${banker} wins with a three-card 7`,
    },
    'player-three-card-eight': {
      name: `${player} Three-Card 8`,
      winsWhen: `${player} wins with a three-card 8`,
    },
    'banker-two-card-six': { name: `${banker} Two-Card 6`, winsWhen: `${banker} wins with a two-card 6` },
    'banker-three-card-six': {
      name: `${banker} Three-Card 6`,
      winsWhen: `${banker} wins with a three-card 6`,
    },
    'tie-on-six': { name: 'Tie on 6', winsWhen: 'Both hands total 6' },
    'player-seven': { name: `${player} Seven`, winsWhen: `${player} wins with 7` },
    'perfect-pairs': {
      name: 'Perfect Pairs',
      winsWhen: "One hand's first two cards have one rank and suit, or both hands' do",
    },
  }),
  outcomes: { open: 'Open', win: 'Win', lose: 'Lose', push: 'Push', refund: 'Refund', cancel: 'Taken back' },

  cards: {
    suits: { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' },
    ranks: { A: 'ace', T: '10', J: 'jack', Q: 'queen', K: 'king' } as Record<string, string>,
    card: (rank: string, suit: string): string => `${rank} of ${suit}`,
    hand: (side: string): string => `${side}'s hand`,
  },

  result: {
    open: 'Open',
    void: 'Void',
    tie: (total: number): string => `Tie at ${total}`,
    win: (side: string, total: number, against: number): string => `${side} wins ${total} to ${against}`,
    naturals: (hands: [side: string, total: number][]): string =>
      `${hands.map(([side, total]) => `${side} has a natural ${total}`).join(' and ')}, so nobody draws.`,
    move: (side: string, draws: boolean, total: number): string =>
      `${side} ${draws ? 'draws' : 'stands'} on ${total}`,
    afterDraw: (first: string, second: string, points: number): string =>
      `${first}. ${second} against a third card worth ${points}.`,
    afterStand: (first: string, second: string, player: string): string =>
      `${first}. ${second} when ${player} has stood.`,
    refunded: 'No cards were dealt, and all bets are refunded.',
    youWin: 'You win',
    past: (result: string): string => `Last hand: ${result}`,
  },

  door: {
    invitation:
      'Open the link that the casino gave you, or paste your account token. The demo prints a link when it starts.',
    token: 'Account token',
    enter: 'Take a seat',
    notAToken: 'That is not an account token. This page never takes an operator or auditor key.',
    openAgain: 'To keep playing, open the table again from the casino.',
    noTable: (currency: string): string => `No table is open in ${currency}.`,
  },

  bar: {
    tables: 'Choose a table',
    modes: { solo: 'solo', dealer: 'dealer', timed: 'timed' },
    history: 'History',
    rules: 'Rules',
    leave: 'Back to the casino',
    balance: 'Balance',
    owed: (amount: string): string => `${amount} is still owed to you.`,
    inWallet: 'In your wallet',
    playMoney: 'Play money, not real',
    net: (amount: string): string => `Session ${amount}`,
    lossLimit: (amount: string): string => `Loss limit ${amount}`,
  },

  realityCheck: {
    title: 'Reality check',
    played: (minutes: number): string =>
      `You have been playing for ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}.`,
    stakes: 'Staked',
    returns: 'Returned',
    net: 'Net',
    goOn: 'Keep playing',
    stop: 'Stop playing',
  },

  prompt: {
    connecting: 'Connecting…',
    doubt: 'Checking on your bet',
    paused: 'This table is paused',
    closed: 'This table is closed',
    dealing: 'Dealing',
    bet: 'Place your bets',
    unconfirmed: 'Press Place bets to confirm',
    sending: 'Sending…',
    accepted: 'Bets accepted',
    noMoreBets: 'No more bets',
    waiting: 'Waiting for the next round',
    waitingForBeacon: (round: number): string => `No more bets. Waiting for beacon ${round}`,
    beaconOverdue: (round: number): string => `Beacon ${round} is overdue`,
    roundOverdue: 'The next round is overdue',
    roundAwaitsBeacon: 'The next round is overdue. Waiting for the beacon',
    secondsLeft: (seconds: number): string => `${seconds} ${seconds === 1 ? 'second' : 'seconds'} left`,
  },

  notes: {
    lastInShoe: 'This is the last hand of the shoe.',
    shoeEnded: 'The shoe has ended. The next hand comes from a new one.',
    currencyWillEnd: 'This table stops taking your currency after this round. Its bets still count.',
    stakeIsSafe: 'Your stake is safe. The round is dealt when the beacon arrives, or else refunded.',
    nothingAtStake:
      'The public random value that decides the cards is out of reach. Nothing of yours is at stake.',
    rulesWillChange: 'New rules apply from the next round.',
    beacon: (round: number): string =>
      `Nobody knows the cards yet. They follow from beacon ${round}, a public random value that comes after the close.`,
  },

  spots: {
    label: 'Betting spots',
    closed: 'Closed for this shoe',
    pays: (pays: string): string => `${pays} to 1`,
    upTo: (pays: string): string => `Up to ${pays} to 1`,
    less: (pays: string, commission: string): string => `${pays} to 1, less ${commission}%`,
    onSix: (pays: string, six: string): string => `${pays} to 1, ${six} on a six`,
    sevenPushes: (pays: string): string => `${pays} to 1, three-card 7 pushes`,
    placed: 'placed',
    unsent: 'not yet placed',
    limits: (least: string, most: string): string => `${least} – ${most}`,
  },

  controls: {
    chips: 'Chips',
    chip: (amount: string): string => `${amount} chip`,
    undo: 'Undo',
    clear: 'Clear',
    repeat: 'Repeat',
    deal: 'Deal',
    place: 'Place bets',
  },

  thisRound: {
    title: 'This round',
    takeBack: 'Take back',
    takeBackBet: (bet: string, amount: string): string => `Take back ${amount} on ${bet}`,
    totals: "The table's totals",
    bettors: (count: number): string => `${count} ${count === 1 ? 'bettor' : 'bettors'}`,
    noBets: 'No bets are standing.',
  },

  lastHand: {
    title: 'Last hand',
    yours: 'Your last bet',
    none: 'This browser checks every hand.',
    summary: (number: number, result: string): string => `Round ${number}: ${result}.`,
    won: (amount: string): string => `You win ${amount}.`,
    lost: (amount: string): string => `You lose ${amount}.`,
    even: 'You break even.',
    checking: 'Checking…',
    beaconChecked: (round: number): string => `This browser checked the signature of beacon ${round}.`,
    clocksDiffer: "The time of the close is in doubt: this device's clock is fast, or the casino's is slow.",
    roundsSkipped:
      'Another hand came between the last one shown and this one. That is in order only if you played it elsewhere.',
    showWorking: 'Show the working',
    working: 'How this hand was checked',
  },

  alarm: {
    title: 'A hand failed the fairness check.',
    advice: (roundId: string): string =>
      `What the casino showed is not what its commitment and rules give. Stop playing, and report round ${roundId}.`,
    open: 'See what failed',
  },

  roads: {
    title: 'Roads',
    beadPlate: 'Bead plate',
    bigRoad: 'Big road',
    bigEyeBoy: 'Big eye boy',
    smallRoad: 'Small road',
    cockroachPig: 'Cockroach pig',
    marks: { red: 'red', blue: 'blue', none: 'no mark' },
    latest: (road: string, marks: string): string => `${road}, latest last: ${marks || 'empty'}`,
    ifWins: (side: string): string => `If ${side} wins`,
  },

  rules: {
    title: 'Rules and odds',
    game: ({ player, banker }: Sides, playerDraws: string, bankerDraws: string): string =>
      "Bet on the hand that will come closer to 9. An ace counts 1, tens and faces 0, and only a total's last digit " +
      `counts. An 8 or 9 in two cards is a natural, and nobody draws. Otherwise ${player} draws a third card on ` +
      `${playerDraws}. If ${player} stands, ${banker} draws on ${bankerDraws}.`,
    odds: 'Pays and odds',
    oddsColumns: ['Bet', 'Pays after commission (chance)', 'House edge'],
    ways: {
      win: 'Win',
      push: 'Push',
      natural: 'Natural',
      by4: 'By 4',
      by5: 'By 5',
      by6: 'By 6',
      by7: 'By 7',
      by8: 'By 8',
      by9: 'By 9',
      six: 'With 6',
      twoCards: 'Two cards',
      threeCards: 'Three cards',
      one: 'One hand',
      both: 'Both hands',
    } as Record<string, string>,
    stakeBack: 'stake back',
    drawing: ({ player }: Sides): string => `When ${player} has drawn`,
    drawingColumns: ({ banker }: Sides): string[] => [
      `${banker}'s total`,
      'Draws against a third card worth',
    ],
    anyCard: 'Any card',
    noCard: 'None',
    here: 'At this table',
    shoe: 'Shoe',
    decks: (decks: number, hasCutCard: boolean): string =>
      `${decks} ${decks === 1 ? 'deck' : 'decks'}, shuffled ${hasCutCard ? 'at the cut card' : 'for every hand'}`,
    opposite: ({ player, banker }: Sides): string => `${player} and ${banker} together`,
    sideBetsAlone: 'Side bets alone',
    allowed: (isAllowed: boolean): string => (isAllowed ? 'Allowed' : 'Not allowed'),
    sideBetsClose: 'Side bets close',
    afterRound: (number: number): string => `After round ${number} of a shoe`,
    maxWin: 'The most that your bets may win in a round',
    winnings: 'Winnings',
    rounded: 'Rounded down to the smallest coin',
  },

  link: {
    heading: (table: string, number: number): string => `${table}, round ${number} of its shoe`,
    open: 'This round is not over yet. Its cards and payouts will be here once it has been dealt.',
    ended: 'This link has expired or is no longer valid. Ask the casino for a new one.',
    broken: 'This is not a whole link to a round. Copy all of it, or ask the casino for a new one.',
    failed: 'The round could not be loaded and checked just now.',
    retry: 'Look again',
  },

  history: {
    title: 'Your history',
    hand: 'A hand from your history',
    rounds: 'Rounds',
    none: 'No rounds found.',
    archived: (time: string): string => `Rounds before ${time} have been moved to the archive.`,
    shared: 'Shared table',
    columns: ['Opened', 'Table', 'Result', 'Round'],
    moneyColumns: ['Staked', 'Paid'],
    page: (number: number): string => `Page ${number}, newest first`,
    newer: 'Newer',
    older: 'Older',
    receipt: 'Download the receipt',
  },

  payouts: {
    label: 'Bets and payouts',
    account: 'Account',
    voided: 'Refunded: the round was void',
    columns: ['Bet', 'Stake', 'Commission', 'Payout'],
  },

  record: {
    title: 'Record',
    table: 'Table',
    version: (table: string, version: number): string => `${table}, rules version ${version}`,
    round: 'Round',
    shoe: 'Shoe',
    place: (shoeId: string, number: number): string => `${shoeId}, round ${number}`,
    opened: 'Opened',
    voided: 'Voided',
    key: 'Key',
    clientSeed: 'Client seed',
    noSeed: 'None',
  },

  proof: {
    title: 'Proof',
    secret: 'The key stays secret until the round is over.',
    /** The verdict stays a failure, because nobody outside the service can tell that a seed was really lost. */
    seedLost:
      "The service says that it lost this shoe's secret seed, so it voided the round and refunded its bets. " +
      'Without the seed it cannot show the key, and that is why the check fails.',
    method: 'Worked out in this browser.',
    steps,
    minorUnits: (amount: string): string => `${amount} minor units`,
    hand: (side: string, cards: string, total: number): string => `${side} ${cards} (${total})`,
    hands: (player: string, banker: string, winner: string, isNatural: boolean): string =>
      `${player}, ${banker}, winner ${winner}${isNatural ? ', natural' : ''}`,
    verdicts: { verified: 'Verified', inconclusive: 'Not fully checked', failed: 'Failed the check' },
    checks: {
      round: 'Round',
      key: 'Key',
      beacon: 'Beacon',
      'client-seed': 'Client seed',
      cards: 'Cards',
      rules: 'Rules',
      bets: 'Bets',
      payout: 'Payout',
    },
  },

  messages: {
    unreachable: 'The casino cannot be reached. Check your connection.',
    unexpected: 'Something went wrong. Please try again.',
    answerLost:
      'No answer came, and the request will not be sent again. The table and History show whether it counted.',
    notPlaced: (amount: string): string => `${amount} was not placed.`,
    mainBetNeeded: 'A side bet needs this main bet. Take the side bet back first.',
    sideBetAlone: 'This table takes a side bet only with a main bet.',
    oppositeBets: ({ player, banker }: Sides): string =>
      `This table does not take ${player} and ${banker} in one round.`,
    overMaximum: (bet: string, amount: string): string => `The most on ${bet} is ${amount}.`,
    lossLimit: (limit: string, room: string): string =>
      `These bets could take you past this session's loss limit of ${limit}. You may stake ${room} more.`,
    fromWallet: (message: string): string => `The casino says: ${message}`,
  },

  /**
   * These are keyed by the service's refusal code. The service's own `detail` is for developers, and is never shown.
   */
  refusals: {
    archived: 'This round has been moved to the archive. Ask the casino if you need to see it.',
    'insufficient-funds': 'Your balance does not cover these bets.',
    'stake-out-of-range': 'A stake is outside its limits, which are under Rules.',
    'bet-not-offered': 'The table is not taking one of these bets now.',
    'bets-not-allowed-together': 'The table does not take this mix of bets. See its rules.',
    'betting-closed': 'No more bets: that came too late for this round.',
    'round-finished': 'That round is over.',
    'bet-finished': 'That bet no longer stands.',
    'bet-not-cancellable':
      'Your bets take up more than half of the table’s limit, so they cannot be taken back.',
    'shoe-finished': 'The shoe has ended. Deal again for a new one.',
    'rules-changed': "The table's rules have changed. Check the pays and limits before you bet.",
    'table-not-open': 'This table is not open.',
    'table-full': 'The table has taken all that it may on this round. Wait for the next.',
    'account-suspended': 'Your account is suspended. Please contact the casino.',
    'currency-mismatch': 'This table does not play in your currency.',
    'limit-reached': 'These bets would pass a limit that the casino has set.',
    'balance-limit': 'A win could take your balance over the most that an account may hold.',
    'round-too-soon': 'This table keeps a pause between hands. Wait a moment.',
    'rate-limited': 'That was too fast. Wait a moment.',
    'wallet-refused': 'The casino did not accept these bets. Nothing was staked.',
    'wallet-unavailable': 'The wallet is not answering. Nothing was staked.',
    unavailable: 'The casino is busy. Please try again in a moment.',
    'session-expired':
      'The casino has signed you out. Nothing was staked. Open the table again from the casino.',
    'session-ended': 'Your session has ended. Open the table again from the casino.',
    unauthenticated: 'Your session has ended. Open the table again from the casino.',
  },
};

export type Words = typeof english;
