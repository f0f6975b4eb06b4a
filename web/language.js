/** The first of the browser's languages that Stemma speaks, as a value for `lang`. */
export function language() {
  const known = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag));
  return known?.toLowerCase().startsWith('zh') ? 'zh-Hans' : 'en';
}
