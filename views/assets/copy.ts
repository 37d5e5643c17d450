export function addCopyButtons(root: ParentNode): void {
  for (const block of root.querySelectorAll('[data-copy]')) {
    const button = Object.assign(document.createElement('button'), {
      type: 'button',
      className: 'link copy',
      textContent: 'Copy',
    });
    button.addEventListener('click', () => {
      getSelection()?.selectAllChildren(block);
      // navigator.clipboard does not exist over plain HTTP, which is what a classroom network has.
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    });
    block.after(button);
  }
}
