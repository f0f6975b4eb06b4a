// What the page says while the canvas cannot: the paragraphs in index.html.

const notices = /** @type {HTMLElement} */ (document.getElementById('notices'));

/** @param {string} id */
export function showNotice(id) {
  for (const notice of notices.querySelectorAll('p')) notice.toggleAttribute('hidden', notice.id !== id);
  document.body.append(notices);
}

export const hideNotices = () => notices.remove();
