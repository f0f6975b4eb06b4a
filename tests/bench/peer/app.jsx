// The conversation as a React team would build it, with every saving that its libraries offer.
import { memo, useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { Virtuoso } from 'react-virtuoso';
import { Streamdown } from 'streamdown';
import { openSession } from './session.js';

const NO_LINK_DIALOG = { enabled: false };
const AT_THE_END = { index: 'LAST', align: 'end' };
const READ_AHEAD = 30;

function Reply({ text, isLive }) {
  return (
    <article>
      <Streamdown mode={isLive ? 'streaming' : 'static'} controls={false} lineNumbers={false} linkSafety={NO_LINK_DIALOG}>
        {text}
      </Streamdown>
      <button onClick={() => navigator.clipboard.writeText(text)}>Copy</button>
    </article>
  );
}

/** It alone subscribes to the stream, so a chunk renders nothing else. */
function LiveReply({ session }) {
  return <Reply text={useSyncExternalStore(session.watchReply, session.reply)} isLive />;
}

const Message = memo(function Message({ message: { role, text } }) {
  return role === 'user' ? <article className="user">{text}</article> : <Reply text={text} />;
});

function Conversation({ session }) {
  const { messages, first, isReplying } = useSyncExternalStore(session.watchHistory, session.history);
  const [scroller, setScroller] = useState(null);
  const [follows, setFollows] = useState(true);
  const row = useCallback(
    (index) => {
      const message = messages[index - first];
      return <div className="row">{message ? <Message message={message} /> : <LiveReply session={session} />}</div>;
    },
    [messages, first, session],
  );

  // Virtuoso follows new rows, but not a row that grows.
  useEffect(() => {
    if (!scroller || !isReplying || !follows) return;
    const observer = new ResizeObserver(() => (scroller.scrollTop = scroller.scrollHeight));
    observer.observe(scroller.querySelector('[data-testid=virtuoso-item-list]'));
    return () => observer.disconnect();
  }, [scroller, isReplying, follows]);

  return (
    <Virtuoso
      role="log"
      aria-label="Conversation"
      scrollerRef={setScroller}
      onWheel={({ deltaY }) => deltaY < 0 && setFollows(false)}
      atBottomStateChange={(atBottom) => atBottom && setFollows(true)}
      totalCount={messages.length + (isReplying ? 1 : 0)}
      firstItemIndex={first}
      initialTopMostItemIndex={AT_THE_END}
      defaultItemHeight={240}
      rangeChanged={({ startIndex }) => startIndex - first < READ_AHEAD && session.readEarlier()}
      followOutput
      itemContent={row}
    />
  );
}

function App({ session }) {
  const send = (form) => session.send(form.get('message'));
  return (
    <>
      <nav>
        <button>New session</button>
        <a href={location.hash}>{session.name}</a>
      </nav>
      <main>
        <h1>{session.name}</h1>
        <Conversation session={session} />
        <form action={send}>
          <textarea name="message" aria-label="Message" />
          <button>Send</button>
        </form>
      </main>
    </>
  );
}

const session = await openSession(location.hash.slice(1));
createRoot(document.getElementById('app')).render(<App session={session} />);
