// Reads the data, and draws the page that it is for.
"use strict";

/** @type {ResultsData | MarksData} */
const pageData = JSON.parse(part("data").textContent);
part("no-script").remove();
ignoreStraySecondClicks();
if ("entries" in pageData) showResults(pageData);
else showMarks(pageData);
