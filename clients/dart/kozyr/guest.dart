import 'dart:convert';
import 'dart:io';

import 'refusal.dart';
import 'session.dart';

/// Makes a new guest, and gives their refresh token. Keep it in the phone's secure storage.
Future<String> signInAsGuest(String server, String displayName) async =>
    (await _credentials(server, 'SignInAsGuest', {'displayName': displayName}))['refreshToken'];

/// What a guest's client needs as its `fetchToken`.
Future<String> fetchGuestToken(String server, String refreshToken) async =>
    (await _credentials(server, 'RefreshToken', {'refreshToken': refreshToken}))['accessToken'];

Future<Json> _credentials(String server, String method, Json request) async {
  final http = HttpClient();
  try {
    final url = originOf(server).resolve('/kozyr.v1.PlayerService/$method');
    return (await _post(http, url, request).timeout(attemptTime))['credentials'];
  } finally {
    http.close(force: true);
  }
}

Future<Json> _post(HttpClient http, Uri url, Json request) async {
  final post = await http.postUrl(url);
  post.headers.contentType = ContentType.json;
  post.write(jsonEncode(request));
  final response = await post.close();
  final body = await utf8.decodeStream(response), status = response.statusCode;
  if (status == HttpStatus.tooManyRequests || status >= HttpStatus.internalServerError) {
    throw HttpException('$status $body', uri: url); // unlike a refusal, this is tried again
  }
  final Json answer = jsonDecode(body);
  if (status == HttpStatus.ok) return answer;
  throw Refusal(answer['message'] ?? body, _reasonIn(answer['details']?[0]['value']));
}

/// The first detail is a protobuf ErrorInfo, which begins with a tag, a length and the reason.
String _reasonIn(String? detail) {
  if (detail == null) return '';
  final bytes = base64.decode(base64.normalize(detail));
  return ascii.decode(bytes.sublist(2, 2 + bytes[1]));
}
