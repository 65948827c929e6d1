/**
 * Runs in the page before its own scripts, and stands between it and the engine. `tap.hold` names the questions whose
 * answers wait for `tap.release()`, latest first. `tap.spoil` maps a question to a function that rewrites its answer.
 */
export function tapEngine() {
  const held = [];
  const questions = new Map();
  const tap = (window.tap = { hold: [], spoil: {}, held });
  tap.release = () => {
    tap.hold = [];
    while (held.length) held.pop()();
  };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', (event) => {
        const { data } = event;
        const question = questions.get(data.id);
        questions.delete(data.id);
        if (tap.spoil[question]) data.value = tap.spoil[question](data.value);
        if (!tap.hold.includes(question)) return;
        event.stopImmediatePropagation();
        held.push(() => this.dispatchEvent(new MessageEvent('message', { data })));
      });
    }

    postMessage(message, transfer) {
      if (message.path?.[0] === 'ask') questions.set(message.id, message.argumentList[1].value);
      super.postMessage(message, transfer);
    }
  };
}
