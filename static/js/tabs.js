// On a phone the tabs are one strip, which may be wider than the screen.

const currentTab = document.querySelector(".top nav [aria-current]");
currentTab?.parentElement.scrollTo({ left: currentTab.offsetLeft - innerWidth / 2 });
