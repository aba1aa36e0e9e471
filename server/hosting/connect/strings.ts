// The names of the tablets' own menus and buttons are between asterisks, and are shown in bold.

const en = {
  title: 'Connect a tablet',
  otherLanguage: '中文',
  kinds: 'Kind of tablet',
  android: 'Android',
  ipad: 'iPad',
  loopback: {
    lead: 'So far, only the computer that runs ShiftCheck can reach it.',
    steps: [
      'Choose a name or an IP address for that computer that will never change. Tablets keep their unsent work under it.',
      'Stop ShiftCheck, and start it again with that name or address:',
    ],
    fromClone: 'Or, if you started it with npm:',
    next: 'It prints a new address for this page, with the steps for Android tablets and iPads.',
    tryHere: 'Try the tablet app on this computer',
  },
  open: {
    title: 'Open this page on the tablet',
    text: "Join the plant's Wi-Fi. Scan this code with the camera, or type the address.",
    android: 'Use *Chrome*.',
    ipad: 'Use *Safari*.',
    qr: 'QR code of this page',
  },
  trust: {
    title: 'Trust this server',
    text: (host: string) =>
      `Do this once on each tablet, and on each computer that opens the console. The certificate can vouch only for ${host}.`,
    download: 'Download the certificate',
    android: [
      'If Chrome says that the file cannot be downloaded securely, tap *Keep*.',
      'Open *Settings*, search for *CA certificate*, and tap it. It is usually under *Security & privacy › More security & privacy › Encryption & credentials › Install a certificate*.',
      'Tap *Install anyway*, and choose *shiftcheck.crt* in *Downloads*. The tablet needs a screen lock.',
      'Find the fingerprint under *Trusted credentials › User › ShiftCheck*.',
    ],
    ipad: [
      'Tap *Allow*, then open *Settings* and tap *Profile Downloaded*.',
      'Find the fingerprint under *More Details*, then go back and tap *Install*.',
      'Go to *General › About › Certificate Trust Settings*, and turn on *ShiftCheck*. Without this, Safari still warns.',
    ],
    fingerprint:
      'Its SHA-256 fingerprint must be the one that ShiftCheck printed when it started. If it is not, remove the certificate and tell whoever runs the network.',
    computer: 'On a computer',
    computers: [
      'Windows: open the file, choose *Install Certificate*, and place it in *Trusted Root Certification Authorities*.',
      'Mac: open the file in *Keychain Access*, open *ShiftCheck*, and under *Trust* choose *Always Trust*.',
      "Linux: import it as an authority in the browser's certificate settings.",
    ],
  },
  install: {
    title: 'Install the app',
    open: 'Open ShiftCheck',
    qr: 'QR code of the app',
    android:
      'In Chrome, tap *⋮*, then *Add to home screen*, then *Install*. With no internet, choose *Create shortcut*.',
    ipad: 'In Safari, tap *Share*, then *Add to Home Screen*, then *Add*.',
    warning:
      'If the browser warns about the connection, do not go on past the warning: the app would not work offline. Check the step above, and the date on the tablet.',
  },
  enrol: {
    title: 'Enrol it',
    steps: [
      'A supervisor makes an enrolment code in the console, under *Tablets*.',
      'Open ShiftCheck *from its icon* on the home screen, not in the browser, and enter the code.',
      'Turn off Wi-Fi, close the app and open it again. If it opens, the tablet is ready. Turn Wi-Fi back on.',
    ],
  },
};

const zh: Strings = {
  title: '连接平板',
  otherLanguage: 'English',
  kinds: '平板类型',
  android: '安卓',
  ipad: 'iPad',
  loopback: {
    lead: '目前只有运行 ShiftCheck 的这台电脑能访问它。',
    steps: [
      '为这台电脑选定一个永不更改的域名或 IP 地址。平板上未发送的记录与该地址绑定。',
      '停止 ShiftCheck，再用该域名或地址重新启动：',
    ],
    fromClone: '如果是用 npm 启动的，则改用：',
    next: '启动后会显示本页的新地址，其中有安卓平板和 iPad 的操作步骤。',
    tryHere: '在这台电脑上试用平板应用',
  },
  open: {
    title: '在平板上打开本页',
    text: '连接厂区 Wi-Fi，用相机扫描此二维码，或输入地址。',
    android: '请使用 *Chrome*。',
    ipad: '请使用 *Safari*。',
    qr: '本页的二维码',
  },
  trust: {
    title: '信任此服务器',
    text: (host) => `每台平板以及每台要打开控制台的电脑各需操作一次。此证书仅对 ${host} 有效。`,
    download: '下载证书',
    android: [
      '如果 Chrome 提示无法安全地下载文件，请点按*保留*。',
      '打开*设置*，搜索并点按 *CA 证书*。通常位于*安全和隐私 › 更多安全和隐私设置 › 加密与凭据 › 安装证书*。',
      '点按*仍然安装*，在*下载*中选择 *shiftcheck.crt*。平板须已设置屏幕锁定。',
      '在*可信凭据 › 用户 › ShiftCheck* 中查看指纹。',
    ],
    ipad: [
      '点按*允许*，然后打开*设置*，点按*已下载描述文件*。',
      '在*更多详细信息*中查看指纹，然后返回并点按*安装*。',
      '前往*通用 › 关于本机 › 证书信任设置*，打开 *ShiftCheck* 的开关。否则 Safari 仍会警告。',
    ],
    fingerprint:
      '证书的 SHA-256 指纹必须与 ShiftCheck 启动时显示的一致。如不一致，请删除该证书并告知网络管理员。',
    computer: '在电脑上',
    computers: [
      'Windows：打开文件，选择*安装证书*，将其放入*受信任的根证书颁发机构*。',
      'Mac：用*钥匙串访问*打开文件，打开 *ShiftCheck*，在*信任*中选择*始终信任*。',
      'Linux：在浏览器的证书设置中将其导入为证书颁发机构。',
    ],
  },
  install: {
    title: '安装应用',
    open: '打开 ShiftCheck',
    qr: '应用的二维码',
    android:
      '在 Chrome 中点按 *⋮*，依次选择*添加到主屏幕*和*安装*。没有互联网时请选择*创建快捷方式*。',
    ipad: '在 Safari 中点按*共享*，依次选择*添加到主屏幕*和*添加*。',
    warning:
      '如果浏览器警告连接不安全，请勿忽略警告继续访问，否则应用无法离线工作。请检查上一步以及平板的日期。',
  },
  enrol: {
    title: '登记平板',
    steps: [
      '由主管在控制台的*平板*页面生成登记码。',
      '*从主屏幕图标*打开 ShiftCheck（不要在浏览器中打开），输入登记码。',
      '关闭 Wi-Fi，退出应用后重新打开。能打开即表示平板已就绪，然后重新开启 Wi-Fi。',
    ],
  },
};

export type Strings = typeof en;
export const STRINGS = { en, zh };
export type Language = keyof typeof STRINGS;
