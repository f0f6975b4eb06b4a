// What comes into the editor other than key by key: files, and text in bulk.
import { EditorView } from '@codemirror/view';
import { readPictures } from '../picture_files.js';

/** A script may have moved the browser's selection an instant ago, which CodeMirror has yet to hear of. @param {EditorView} view */
function selectedNow(view) {
  const selection = /** @type {{getSelection?: () => Selection | null}} */ (view.root).getSelection?.(); // Only in Chromium.
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || range.collapsed || !view.contentDOM.contains(range.commonAncestorContainer)) return view.state.selection.main;
  return { from: view.posAtDOM(range.startContainer, range.startOffset), to: view.posAtDOM(range.endContainer, range.endOffset) };
}

/** @param {() => number} pictureBytes the largest picture that the app takes @param {(events: FrameEvents) => unknown} draw */
export function transfers(pictureBytes, draw) {
  /** Other files go on to web/files.js. @param {Event} event @param {DataTransfer | null} data */
  function takeFiles(event, data) {
    const files = [...(data?.files ?? [])];
    const pictures = pictureBytes() > 0 ? files.filter(({ type }) => type.startsWith('image/')) : [];
    if (pictures.length > 0) {
      event.stopPropagation();
      void readPictures(pictures, pictureBytes()).then((all) => draw({ pictures: all }));
    }
    return files.length > 0;
  }

  return EditorView.domEventHandlers({
    // Word and Excel put a picture of the copied text on the clipboard too.
    paste: (event) => !event.clipboardData?.getData('text/plain') && takeFiles(event, event.clipboardData),
    drop(event, view) {
      if (event.dataTransfer?.files.length) view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
      return takeFiles(event, event.dataTransfer);
    },
    // The browser makes elements of several lines, slowly and inexactly. Over a selection, it tries to keep the old text's
    // colour with an inline style, which the content security policy refuses.
    beforeinput(event, view) {
      if (event.inputType !== 'insertText' || !event.cancelable || !event.data) return false;
      const { from, to } = selectedNow(view);
      if (from === to && !/.\n|\n./s.test(event.data)) return false;
      const insert = view.state.toText(event.data);
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true, userEvent: 'input.type' });
      return true;
    },
  });
}
