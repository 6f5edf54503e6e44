export { verifyCommand } from './verify-command.js';
