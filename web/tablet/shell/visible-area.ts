/**
 * An on-screen keyboard covers the page and leaves its size alone, so the part that can still be
 * seen is handed to the style sheets. Pinching also shrinks that part, and must move nothing.
 */
export function followVisibleArea(): void {
  const area = window.visualViewport;
  const { style } = document.documentElement;
  const measure = (): void => {
    if (!area || area.scale > 1.01) return;
    style.setProperty('--visible-top', `${area.offsetTop}px`);
    style.setProperty('--visible-height', `${area.height}px`);
  };
  area?.addEventListener('scroll', measure);
  area?.addEventListener('resize', () => {
    measure();
    document.querySelector(':is(input, textarea):focus')?.scrollIntoView({ block: 'nearest' });
  });
}
