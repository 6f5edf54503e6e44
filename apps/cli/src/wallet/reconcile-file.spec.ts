import { useFiles } from '../../../../test/audit/auditor.js';
import { readCasinoFile } from './reconcile-file.js';

const save = useFiles();
const [A, B] = ['0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b', 'c0a7d2f4-5b1e-5c86-9d3a-6e8f0b2a4c71'];
const PLAIN = `transactionId,amount\n${A},-500\n${B},1950\n`;

const read = async (contents) => [...(await readCasinoFile(save('wallet.csv', contents))).values()];
const withAmount = (cell) => `transactionId;amount\n\n${A};${cell}\n`;

test.each(
  Object.entries({
    commas: PLAIN,
    'semicolons, and commas in other cells': `note, long;transactionId;amount\na,b;${A};-500\n;${B};1950`,
    'tabs and empty cells': `note\ttransactionId\tnone\tamount\n\t${A}\t\t-500\n\t${B}\t\t1950\n`,
    'a byte-order mark and CRLF': `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`,
    'CR alone': PLAIN.replaceAll('\n', '\r'),
    'UTF-16': Buffer.from(`\uFEFF${PLAIN.replaceAll(',', '\t')}`, 'utf16le'),
    'a Windows code page': Buffer.from(PLAIN.replaceAll('\n', ',Müller\n'), 'latin1'),
    'a sep= line': `sep=;\n${PLAIN.replaceAll(',', ';')}`,
    'a title': `The "March file, by transactionId\n\n${PLAIN}`,
    'other spellings': ` AMOUNT , Transaction ID \n -500 , ${A.toUpperCase()} \n+1950,{${B.replaceAll('-', '')}}`,
    'empty lines and rows': `\n${PLAIN.replaceAll('\n', '\n\n,\n  \n')}`,
    quotes: `"transaction_id";"amount";"note"\n"${A}";"-500";"a;""b""\nc"\n"${B}";"1950";5" wide`,
    'two files joined': `transactionId,amount\n${A},-500\n\uFEFFtransactionId,amount\n${B},1950\n`,
  }),
)('a file may have %s', async (_, contents) => {
  expect(await read(contents)).toMatchObject([
    { id: A, amount: -500 },
    { id: B, amount: 1950 },
  ]);
});

test.each([
  ['−500', -500],
  ['(500)', -500],
  ['500-', -500],
  ['-0', 0],
  ['1\u00a0000', 1000],
  ["1'000", 1000],
  ['1,000,000', 1_000_000],
  ['-1.000.000', -1_000_000],
])('the amount %s is %d', async (cell, amount) => {
  expect(await read(withAmount(cell))).toEqual([{ id: A, line: 3, amount }]);
});

test.each([
  ...['12.50', '-12,5', '500.00', '1,234.50', '0.125'].map((cell) => [cell, 'has decimals']),
  ...['1,000', '-12.500'].map((cell) => [cell, 'has either decimals or a thousands separator']),
  ...['1E+12', '1,23457e+11'].map((cell) => [cell, 'is in scientific notation']),
  ...['€5', '0x10', '--5', '-', '1 0'].map((cell) => [cell, 'is not a whole number']),
  ['', 'is empty'],
  ['9007199254740993', 'is larger than any call'],
])('the amount "%s" is refused, because it %s', async (cell, cause) => {
  await expect(read(withAmount(cell))).rejects.toThrow(
    `line 3 of ${save.folder}/wallet.csv. The amount "${cell}" ${cause}`,
  );
});

test.each([
  ['', /It is empty/],
  ['id,amount\n', /needs a header with the columns transactionId and amount\. It starts with "id,amount"/],
  ['transactionId,amount,Amount\n', /line 1 .* Two columns/],
  [`${PLAIN}${A},12,50\n`, /line 4 .* It has 3 cells, but the header has 2\. Do amounts have decimals/],
  [
    `${PLAIN}transactionId,balance,amount\n${A},7,5\n`.replace('amount', 'amount,balance'),
    /line 4 .* second header/,
  ],
  [`${PLAIN}Total,1450\n`, /line 4 .* If it is a total/],
  [`sep=,\n${PLAIN},1450\n`, /line 5 .* It has no transactionId/],
  [`${PLAIN}"${A},5\n${B},5\n`, /line 4 .* A quoted cell does not end/],
  [`transactionId,amount,note\r\n${A},5,"a\r\nb"\r\n${B},x,\r\n`, /line 4 .* "x"/],
  [`${PLAIN}${A},\u001b[2J\u202e\n`, /^\P{C}*$/u],
  ['PK\u0003\u0004\0\0', /Save it as UTF-8/],
])('%j is refused', async (contents, message) => {
  await expect(read(contents)).rejects.toThrow(message);
});
