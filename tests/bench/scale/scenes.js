// Every action that is timed. A scene has
//   seed(relay, size)  which fills a new relay, at size 1 or 10. Actions are given what it returns, with `relay`, `model` and `size`
//   app                flows, each in a new tab: steps in their order, as `name: (page, given) => ...`
//   api                `name: (given) => ...`, or `name: { around: (given, run) => ..., act }`, of which only `act` is measured
//   commands           `name: (given) => arguments`
import { comments, documents, files, versions } from './document_scenes.js';
import { decisions, messages, sessions } from './session_scenes.js';
import { cards, chapters } from './story_scenes.js';

export const SCENES = [sessions, messages, decisions, ...documents, versions, comments, files, cards, chapters];
